//! The weight-file format.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Contents, Packing, WeightFile};
use crate::Size;

fn saved(contents: Contents, packing: Packing) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights");
    contents.save(&path, packing).unwrap();
    std::fs::read(path).unwrap()
}

fn sample(packing: Packing) -> Vec<u8> {
    let contents = Contents::new("toy", Size::CLASSIC).note("rate", 0.5).tensor("bytes", &[3], &[1u8, 2, 3]);
    let contents = contents.tensor::<u64>("none", &[0], &[]);
    saved(contents.tensor_from("halves", &[2, 2], (0..4).map(|n| n as f32 / 2.0)), packing)
}

fn refusal(bytes: &[u8]) -> String {
    WeightFile::built_in(bytes, "toy").unwrap_err().to_string()
}

#[test]
fn what_is_saved_comes_back() {
    for packing in [Packing::Plain, Packing::Zstd] {
        let mut file = WeightFile::built_in(&sample(packing), "toy").unwrap();
        assert_eq!((file.size().unwrap(), file.note::<f64>("rate").unwrap()), (Size::CLASSIC, 0.5));
        assert_eq!(*file.take_shaped::<f32>("halves", &[2, 2]).unwrap(), [0.0, 0.5, 1.0, 1.5]);
        assert!(file.take::<u64>("none").unwrap().is_empty());
        assert!(file.take::<f32>("bytes").unwrap_err().to_string().contains("is U8, not F32"));
    }
}

#[test]
fn the_safetensors_library_reads_a_plain_file() {
    let bytes = sample(Packing::Plain);
    let tensors = safetensors::SafeTensors::deserialize(&bytes).unwrap();
    assert_eq!(tensors.tensor("bytes").unwrap().data(), [1, 2, 3]);
    let checksum = crc32fast::hash(&bytes[..bytes.len() - 4]);
    assert_eq!(tensors.tensor("checksum").unwrap().data(), checksum.to_le_bytes());
}

#[test]
fn a_file_that_the_safetensors_library_saved_again_is_read() {
    let bytes = sample(Packing::Plain);
    let notes = safetensors::SafeTensors::read_metadata(&bytes).unwrap().1.metadata().clone();
    let tensors = || safetensors::SafeTensors::deserialize(&bytes).unwrap().tensors();
    let again = safetensors::serialize(tensors(), notes).unwrap();
    assert_eq!(*WeightFile::built_in(&again, "toy").unwrap().take::<u8>("bytes").unwrap(), [1, 2, 3]);
    assert!(refusal(&again[..again.len() - 1]).contains("cut short"));
    assert!(refusal(&safetensors::serialize(tensors(), None).unwrap()).contains("without its metadata"));
}

#[test]
fn a_file_that_mlx_saved_again_is_read() {
    // MLX 0.32 made this from the checkpoint beside it.
    let load = |name: &str| {
        WeightFile::load(format!("tests/data/v1/{name}.safetensors").as_ref(), "ntuple").unwrap()
    };
    let [own, again] =
        ["ntuple-2x2", "ntuple-2x2-mlx"].map(|name| load(name).take::<f32>("learning").unwrap());
    assert_eq!(*own, *again);

    // Its order of the tensors varies, and may be ours. A longer note tries each length of the header.
    for letters in 0..8 {
        let contents = Contents::new("toy", Size::CLASSIC).note("name", "x".repeat(letters));
        let bytes = saved(contents.tensor("bytes", &[1], &[1u8]), Packing::Plain);
        let header = bytes[8..bytes.len() - 5].trim_ascii_end();
        let changed =
            [&(header.len() as u64).to_le_bytes(), header, &[2], &bytes[bytes.len() - 4..]].concat();
        assert_eq!(*WeightFile::built_in(&changed, "toy").unwrap().take::<u8>("bytes").unwrap(), [2]);
    }
}

#[test]
fn zstd_in_several_frames_or_with_a_long_window_is_read() {
    let (bytes, skippable) = (sample(Packing::Plain), [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0, 9, 9, 9, 9]);
    let frame = |part: &[u8]| [&skippable[..], &zstd::encode_all(part, 1).unwrap()].concat();
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(28).unwrap();
    std::io::Write::write_all(&mut long, &bytes).unwrap();
    for packed in [bytes.chunks(100).flat_map(frame).collect(), long.finish().unwrap()] {
        assert_eq!(*WeightFile::built_in(&packed, "toy").unwrap().take::<u8>("bytes").unwrap(), [1, 2, 3]);
    }
}

#[test]
fn a_large_tensor_can_be_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights");
    let contents = Contents::new("toy", Size::CLASSIC).tensor_from("skipped", &[300_000], 0..300_000u32);
    contents.tensor_from("kept", &[200_001], 7..200_008u32).save(&path, Packing::Plain).unwrap();
    let mut file = WeightFile::load_only(&path, "toy", |name| name == "kept").unwrap();
    assert!(!file.has("skipped"));
    assert!(file.take::<u32>("kept").unwrap().iter().copied().eq(7..200_008));
}

#[test]
fn a_file_cut_anywhere_says_so() {
    for whole in [sample(Packing::Plain), sample(Packing::Zstd)] {
        for length in 0..whole.len() {
            assert!(refusal(&whole[..length]).contains("cut short"), "{}", refusal(&whole[..length]));
        }
    }
}

#[test]
fn foreign_files_are_named_as_such() {
    assert!(refusal(b"games,moves,mean_score\n").contains("not a slide2048-weights file"));
    let tensor = safetensors::tensor::TensorView::new(safetensors::Dtype::U8, vec![1], &[0]).unwrap();
    let other = safetensors::serialize([("a", tensor)], None).unwrap();
    assert!(refusal(&other).contains("not a slide2048-weights file"));
    let later = saved(Contents::new("toy", Size::CLASSIC).note("version", 2), Packing::Plain);
    assert!(refusal(&later).contains("version 2"));
    let dqn = saved(Contents::new("dqn", Size::CLASSIC), Packing::Plain);
    assert!(refusal(&dqn).contains("for 'dqn', not toy"));
}

#[test]
fn a_changed_file_never_gives_other_numbers() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for packing in [Packing::Plain, Packing::Zstd] {
        let whole = sample(packing);
        for _ in 0..1500 {
            let mut bytes = whole.clone();
            let at = random.random_range(0..bytes.len());
            match random.random_range(0..3) {
                0 => bytes[at] ^= random.random_range(1..=255),
                1 => bytes.insert(at + 1, random.random()),
                _ => _ = bytes.remove(at),
            }
            // Some bits of a zstd frame, such as its window size, do not touch what it holds.
            if WeightFile::built_in(&bytes, "toy").is_ok() {
                assert_eq!(zstd::decode_all(&bytes[..]).unwrap(), sample(Packing::Plain));
            }
        }
    }
}

#[test]
fn saving_clears_away_the_drafts_that_nobody_is_writing() {
    let folder = tempfile::tempdir().unwrap();
    let files = [".slide2048-killed.draft", ".slide2048-active.draft", ".slide2048-config"]
        .map(|name| folder.path().join(name));
    files.iter().for_each(|file| std::fs::write(file, "half").unwrap());
    let active = std::fs::File::open(&files[1]).unwrap();
    active.lock().unwrap();
    Contents::new("toy", Size::CLASSIC).save(&folder.path().join("weights"), Packing::Plain).unwrap();
    assert_eq!(files.map(|file| file.exists()), [false, true, true]);
}
