//! The network itself: one-hot cells, ReLU layers, one output. Both passes work on batches.

use rand::{Rng, RngExt};

use super::kernels::{Aligned, Matrix, add_scaled, dot, gated};
use super::shape::{PANEL, Shape};
use crate::cpu::{Cpu, compiled_for};

/// The most boards in one pass. Their activations stay in the second-level cache.
const BLOCK: usize = 128;

#[derive(Clone, Debug)]
pub struct Network {
    pub shape: Shape,
    pub parameters: Aligned,
}

/// The memory that a pass works in.
#[derive(Debug)]
pub struct Workspace {
    /// For each hidden layer, a row for each board.
    activations: Vec<Aligned>,
    /// The loss's derivative by each activation.
    slopes: Vec<Aligned>,
}

impl Workspace {
    pub fn new(shape: &Shape) -> Self {
        let layers = || shape.widths().iter().map(|width| Aligned::zeros(BLOCK * width)).collect();
        Self { activations: layers(), slopes: layers() }
    }
}

impl Network {
    pub fn zeros(shape: Shape) -> Self {
        Self { parameters: Aligned::zeros(shape.parameters()), shape }
    }

    /// Small random weights, scaled by the number of inputs that are summed.
    pub fn random(shape: Shape, random: &mut impl Rng) -> Self {
        let mut parameters = Aligned::zeros(shape.parameters());
        let dense = shape.dense().map(|layer| (layer.weights.clone(), 3.0 / layer.inputs as f32));
        for (weights, squared_limit) in dense.chain([(shape.first(), 0.02 / shape.size.cells() as f32)]) {
            let limit = squared_limit.sqrt();
            parameters[weights].fill_with(|| limit * (2.0 * random.random::<f32>() - 1.0));
        }
        Self { shape, parameters }
    }

    /// Sets `outputs` to the network's output for each board. A board is a symbol for each cell.
    pub fn evaluate(&self, boards: &[u8], space: &mut Workspace, outputs: &mut Vec<f32>) {
        let cells = self.shape.size.cells();
        outputs.resize(boards.len() / cells, 0.0);
        for (boards, outputs) in boards.chunks(BLOCK * cells).zip(outputs.chunks_mut(BLOCK)) {
            compiled_for!(
                Cpu::detect(),
                #[inline(always)]
                || self.forward(boards, space, outputs),
            );
        }
    }

    /// Adds a loss's gradient to `gradient`. `slope` gives that loss's derivative by the output,
    /// from a board's index and its output.
    pub fn add_gradient(
        &self,
        boards: &[u8],
        space: &mut Workspace,
        gradient: &mut [f32],
        mut slope: impl FnMut(usize, f32) -> f32,
    ) {
        let cells = self.shape.size.cells();
        for (block, boards) in boards.chunks(BLOCK * cells).enumerate() {
            let outputs = &mut [0.0; BLOCK][..boards.len() / cells];
            compiled_for!(
                Cpu::detect(),
                #[inline(always)]
                || {
                    self.forward(boards, space, outputs);
                    for (index, output) in outputs.iter_mut().enumerate() {
                        *output = slope(block * BLOCK + index, *output);
                    }
                    self.backward(boards, space, outputs, gradient);
                },
            );
        }
    }

    #[inline(always)]
    fn forward(&self, boards: &[u8], space: &mut Workspace, outputs: &mut [f32]) {
        let (shape, count) = (&self.shape, outputs.len());
        self.sum_rows(boards, &mut space.activations[0]);
        for (index, layer) in shape.middle.iter().enumerate() {
            let (below, above) = space.activations.split_at_mut(index + 1);
            let inputs = Matrix::new(&below[index][..count * layer.inputs], layer.inputs);
            let sums = &mut above[0][..count * layer.outputs];
            inputs.times(Matrix::new(&self.parameters[layer.weights.clone()], layer.outputs), 0.0, sums);
            for row in sums.chunks_exact_mut(layer.outputs) {
                for (sum, bias) in row.iter_mut().zip(&self.parameters[layer.biases.clone()]) {
                    *sum = gated(*sum + bias, *sum + bias);
                }
            }
        }
        let last = space.activations[shape.middle.len()].chunks_exact(shape.output.inputs);
        let weights = &self.parameters[shape.output.weights.clone()];
        for (output, row) in outputs.iter_mut().zip(last) {
            *output = dot(row, weights) + self.parameters[shape.output.biases.start];
        }
    }

    /// The first layer. Its input is one-hot, so the product is a sum of one row for each cell.
    #[inline(always)]
    fn sum_rows(&self, boards: &[u8], activations: &mut [f32]) {
        let shape = &self.shape;
        let panels = self.parameters[shape.first()].as_chunks::<PANEL>().0.chunks_exact(shape.rows());
        for (index, panel) in panels.enumerate() {
            let rows = activations.as_chunks_mut::<PANEL>().0.chunks_exact_mut(shape.widths()[0] / PANEL);
            for (board, row) in boards.chunks_exact(shape.size.cells()).zip(rows) {
                let mut sums = [0.0; PANEL];
                for (cell, &symbol) in board.iter().enumerate() {
                    add_scaled(&mut sums, 1.0, &panel[cell * shape.symbols + usize::from(symbol)]);
                }
                for (activation, sum) in row[index].iter_mut().zip(sums) {
                    *activation = gated(sum, sum);
                }
            }
        }
    }

    #[inline(always)]
    fn backward(&self, boards: &[u8], space: &mut Workspace, output_slopes: &[f32], gradient: &mut [f32]) {
        let (shape, count) = (&self.shape, output_slopes.len());
        let (top, output) = (shape.middle.len(), &shape.output);
        let rows = space.activations[top].chunks_exact(output.inputs);
        let rows = rows.zip(space.slopes[top].chunks_exact_mut(output.inputs));
        for (&output_slope, (row, slopes)) in output_slopes.iter().zip(rows) {
            add_scaled(&mut gradient[output.weights.clone()], output_slope, row);
            gradient[output.biases.start] += output_slope;
            let weights = &self.parameters[output.weights.clone()];
            for ((slope, weight), &activation) in slopes.iter_mut().zip(weights).zip(row) {
                *slope = gated(output_slope * weight, activation);
            }
        }
        for (index, layer) in shape.middle.iter().enumerate().rev() {
            let (below, above) = space.slopes.split_at_mut(index + 1);
            let (below, above) =
                (&mut below[index][..count * layer.inputs], &above[0][..count * layer.outputs]);
            for row in above.chunks_exact(layer.outputs) {
                add_scaled(&mut gradient[layer.biases.clone()], 1.0, row);
            }
            let inputs = &space.activations[index][..count * layer.inputs];
            let above = Matrix::new(above, layer.outputs);
            Matrix::new(inputs, layer.inputs).transposed().times(
                above,
                1.0,
                &mut gradient[layer.weights.clone()],
            );
            let weights = Matrix::new(&self.parameters[layer.weights.clone()], layer.outputs);
            above.times(weights.transposed(), 0.0, below);
            for (slope, &activation) in below.iter_mut().zip(inputs) {
                *slope = gated(*slope, activation);
            }
        }
        self.spread_to_rows(boards, &space.slopes[0], gradient);
    }

    #[inline(always)]
    fn spread_to_rows(&self, boards: &[u8], slopes: &[f32], gradient: &mut [f32]) {
        let shape = &self.shape;
        let panels = gradient[shape.first()].as_chunks_mut::<PANEL>().0.chunks_exact_mut(shape.rows());
        for (index, panel) in panels.enumerate() {
            let rows = slopes.as_chunks::<PANEL>().0.chunks_exact(shape.widths()[0] / PANEL);
            for (board, row) in boards.chunks_exact(shape.size.cells()).zip(rows) {
                let slopes = row[index];
                for (cell, &symbol) in board.iter().enumerate() {
                    add_scaled(&mut panel[cell * shape.symbols + usize::from(symbol)], 1.0, &slopes);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Size, seed};

    #[test]
    fn gradients_match_finite_differences() {
        for (hidden, count) in [("64", 3), ("64,32", 3), ("32,64,32", 3), ("32,32", BLOCK + 2)] {
            let mut random = seed::generator(5);
            let shape = Shape::new(Size::new(2, 3).unwrap(), hidden.parse().unwrap()).unwrap();
            let mut network = Network::zeros(shape.clone());
            network.parameters.fill_with(|| random.random_range(-0.3..0.3));
            let boards: Vec<u8> = (0..count * 6).map(|_| random.random_range(0..4)).collect();
            let factors: Vec<f32> = (0..count).map(|_| random.random_range(-1.0..1.0)).collect();
            let mut space = Workspace::new(&shape);
            let mut gradient = vec![0.0; shape.parameters()];
            network.add_gradient(&boards, &mut space, &mut gradient, |index, _| factors[index]);

            // This loss is linear in one weight for as long as no ReLU switches, so then it is exact.
            const STEP: f32 = 0.002;
            let dense = shape.dense().flat_map(|layer| [layer.weights.clone(), layer.biases.clone()]);
            for part in dense.chain([shape.first()]) {
                let mut checked = 0;
                for index in part.clone().step_by(part.len() / 50 + 1) {
                    let [(low, low_gates), (high, high_gates)] = [-STEP, STEP].map(|step| {
                        let mut moved = network.clone();
                        moved.parameters[index] += step;
                        loss_and_gates(&moved, &boards, &factors)
                    });
                    if low_gates == high_gates {
                        let measured = (high - low) / f64::from(2.0 * STEP);
                        let error = (measured - f64::from(gradient[index])).abs();
                        assert!(error < 1e-3, "{hidden} at {index}: {measured} and {}", gradient[index]);
                        checked += usize::from(measured.abs() > 0.01);
                    }
                }
                assert!(checked > 0, "{hidden}: nothing was checked in {part:?}");
            }
        }
    }

    /// The outputs' weighted sum, and which units were active.
    fn loss_and_gates(network: &Network, boards: &[u8], factors: &[f32]) -> (f64, Vec<bool>) {
        let (mut loss, mut gates, mut outputs) = (0.0, Vec::new(), Vec::new());
        let mut space = Workspace::new(&network.shape);
        for (boards, factors) in boards.chunks(BLOCK * 6).zip(factors.chunks(BLOCK)) {
            network.evaluate(boards, &mut space, &mut outputs);
            loss += outputs.iter().zip(factors).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>();
            for (layer, width) in space.activations.iter().zip(network.shape.widths()) {
                gates.extend(layer[..factors.len() * width].iter().map(|&activation| activation > 0.0));
            }
        }
        (loss, gates)
    }
}
