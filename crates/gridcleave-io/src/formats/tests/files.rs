//! Small files, put together byte by byte.

use std::collections::BTreeMap;

/// A little-endian TIFF whose tags are all `LONG`s.
#[derive(Clone)]
pub(super) struct Tiff {
    tags: BTreeMap<u16, Vec<u32>>,
    blocks: Vec<Vec<u8>>,
}

impl Tiff {
    /// One strip of bytes, not compressed.
    pub(super) fn new(rows: u32, cols: u32, blocks: Vec<Vec<u8>>) -> Self {
        Self { tags: BTreeMap::new(), blocks }.tag(256, cols).tag(257, rows).tag(258, 8)
    }

    pub(super) fn tag(mut self, tag: u16, value: u32) -> Self {
        self.tags.insert(tag, vec![value]);
        self
    }

    pub(super) fn compressed(mut self, code: u32) -> Self {
        self.blocks =
            self.blocks.iter().map(|block| if block.is_empty() { Vec::new() } else { compress(code, block) }).collect();
        self.tag(259, code)
    }

    pub(super) fn bytes(mut self) -> Vec<u8> {
        let (mut file, mut offsets) = (b"II*\0\0\0\0\0".to_vec(), Vec::new());
        for block in &self.blocks {
            offsets.push(file.len() as u32);
            file.extend(block);
        }
        let [offsets_tag, lengths_tag] = if self.tags.contains_key(&322) { [324, 325] } else { [273, 279] };
        self.tags.insert(offsets_tag, offsets);
        self.tags.insert(lengths_tag, self.blocks.iter().map(|block| block.len() as u32).collect());
        let mut directory = (self.tags.len() as u16).to_le_bytes().to_vec();
        for (tag, values) in self.tags {
            let place = if let [value] = values[..] { value } else { file.len() as u32 };
            file.extend(values.iter().flat_map(|value| value.to_le_bytes()));
            directory.extend([u32::from(tag) | 4 << 16, values.len() as u32, place].map(u32::to_le_bytes).concat());
        }
        let start = file.len() as u32;
        file[4..8].copy_from_slice(&start.to_le_bytes());
        [file, directory, vec![0; 4]].concat()
    }
}

pub(super) const COMPRESSIONS: [u32; 5] = [1, 5, 8, 32773, 50000];

fn compress(code: u32, bytes: &[u8]) -> Vec<u8> {
    match code {
        5 => weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8).encode(bytes).unwrap(),
        8 => {
            let mut room = vec![0; bytes.len() + 100];
            let length = libdeflater::Compressor::default().zlib_compress(bytes, &mut room).unwrap();
            room[..length].to_vec()
        }
        32773 => bytes.chunks(100).flat_map(|run| [&[run.len() as u8 - 1], run].concat()).collect(),
        50000 => ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => bytes.to_vec(),
    }
}

pub(super) fn npy(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

pub(super) fn png(rows: u32, cols: u32, colour: png::ColorType, bits: u8, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, cols, rows);
    encoder.set_color(colour);
    encoder.set_depth(png::BitDepth::from_u8(bits).unwrap());
    if colour == png::ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 30, 60, 90][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

/// Gives each chunk of a PNG its right checksum, so that an edit gets past it.
pub(super) fn mend_png(file: &mut [u8]) {
    let mut start = 8;
    while let Some(length) = file.get(start..start + 4) {
        let end = start + 8 + u32::from_be_bytes(length.try_into().unwrap()) as usize;
        if end + 4 > file.len() {
            return;
        }
        let checksum = libdeflater::crc32(&file[start + 4..end]);
        file[end..end + 4].copy_from_slice(&checksum.to_be_bytes());
        start = end + 4;
    }
}
