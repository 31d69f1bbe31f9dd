//! A network in a weight file. Each layer is a tensor of `F32`, or of `I16` with a scale.

use super::{Network, Shape};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};

/// One tensor: its name, its shape, and where its numbers lie among the parameters.
type Part = (String, Vec<usize>, Box<dyn Iterator<Item = usize>>);

fn parts(shape: &Shape, prefix: &str) -> Vec<Part> {
    let first = vec![shape.size.cells(), shape.symbols, shape.widths()[0]];
    let mut parts: Vec<Part> =
        vec![(format!("{prefix}layer0.weight"), first, Box::new(shape.first_by_rows()))];
    for (number, layer) in (1..).zip(shape.dense()) {
        let name = |part| format!("{prefix}layer{number}.{part}");
        parts.push((name("weight"), vec![layer.inputs, layer.outputs], Box::new(layer.weights.clone())));
        parts.push((name("bias"), vec![layer.outputs], Box::new(layer.biases.clone())));
    }
    parts
}

/// Adds a number for each parameter, in tensors whose names begin with `prefix`.
pub fn put<'a>(contents: Contents<'a>, prefix: &str, shape: &Shape, values: &'a [f32]) -> Contents<'a> {
    parts(shape, prefix).into_iter().fold(contents, |contents, (name, lengths, places)| {
        contents.tensor_from(&name, &lengths, places.map(|place| values[place]))
    })
}

/// Takes out what [`put`] or [`Network::rounded`] added.
pub fn take(
    file: &mut WeightFile,
    prefix: &str,
    shape: &Shape,
    values: &mut [f32],
) -> Result<(), StoreError> {
    for (name, lengths, places) in parts(shape, prefix) {
        let scale = format!("{name}.scale");
        if file.has(&scale) {
            let scale = file.take_shaped::<f32>(&scale, &[1])?[0];
            let steps = file.take_shaped::<i16>(&name, &lengths)?;
            places.zip(&*steps).for_each(|(place, &steps)| values[place] = f32::from(steps) * scale);
        } else {
            let stored = file.take_shaped::<f32>(&name, &lengths)?;
            places.zip(&*stored).for_each(|(place, &value)| values[place] = value);
        }
    }
    let finite = values.iter().all(|value| value.is_finite());
    if finite { Ok(()) } else { Err(file.error("some weights are not finite numbers")) }
}

impl Network {
    /// The network of a file.
    pub fn take_from(file: &mut WeightFile) -> Result<Self, StoreError> {
        let shape = Shape::new(file.size()?, file.note("hidden")?).map_err(|cause| file.error(cause))?;
        let mut network = Self::zeros(shape);
        take(file, "", &network.shape, &mut network.parameters)?;
        Ok(network)
    }

    /// A file of this learner's that holds the network as it is.
    pub fn exact(&self, learner: &str) -> Contents<'_> {
        put(self.described(learner), "", &self.shape, &self.parameters)
    }

    /// A file that holds it in 16 bits a weight.
    pub fn rounded(&self, learner: &str) -> Contents<'_> {
        parts(&self.shape, "").into_iter().fold(
            self.described(learner),
            |contents, (name, lengths, places)| {
                let values: Vec<f32> = places.map(|place| self.parameters[place]).collect();
                let scale = values.iter().fold(0.0, |top, value| value.abs().max(top)) / f32::from(i16::MAX);
                let steps = values.into_iter().map(move |value| (value / scale).round() as i16);
                contents.tensor_from(&name, &lengths, steps).tensor_from(
                    &format!("{name}.scale"),
                    &[1],
                    [scale],
                )
            },
        )
    }

    fn described(&self, learner: &str) -> Contents<'_> {
        Contents::new(learner, self.shape.size).note("hidden", &self.shape.hidden)
    }
}
