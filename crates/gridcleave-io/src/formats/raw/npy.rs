//! NumPy's `.npy` format: a Python dictionary that gives the type, order and shape, and then the numbers.

use std::io::{self, Write};

use gridcleave::{Cell, Raster};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::{BATCH, Layout};
use crate::formats::number::{Family, Number, swap_bytes, with_numbers};
use crate::support::system::contain_panic;
use crate::support::text::excerpt;
use crate::support::{Error, Result};

pub(in crate::formats) const MAGIC: &[u8] = b"\x93NUMPY";

fn unsupported(dtype: &str) -> Error {
    let cure = "save booleans, integers or floats of up to 64 bits, such as array.astype(float)";
    Error::new(format!("the array's dtype ({dtype}) is not supported; {cure}"))
}

/// From the first bytes of a file.
pub(in crate::formats) fn layout(start: &[u8]) -> Result<Layout> {
    // The library would take any length on trust, and time that doubles with each bracket.
    let text = match start.strip_prefix(MAGIC) {
        Some([1, _, low, high, rest @ ..] | [2 | 3, _, low, high, 0, 0, rest @ ..]) => {
            rest.get(..u16::from_le_bytes([*low, *high]).into())
        }
        _ => return Err(Error::new("this is not a .npy file of version 1, 2 or 3")),
    };
    let damaged = |cause: &str| Error::new(format!("the .npy header is damaged: {}", excerpt(cause)));
    if text.ok_or_else(|| damaged("it is cut off"))?.iter().filter(|byte| b"([{".contains(byte)).count() > 4 {
        return Err(unsupported("a structured type"));
    }
    let mut rest = start;
    let header =
        contain_panic(|| NpyHeader::from_reader(&mut rest)).ok_or_else(|| damaged("its shape is too large"))?;
    let header = header.map_err(|cause| damaged(&cause.to_string()))?;
    let DType::Plain(dtype) = header.dtype() else { return Err(unsupported("a structured type")) };
    let family = match (dtype.type_char(), dtype.size_field()) {
        (TypeChar::Bool | TypeChar::Uint, 1 | 2 | 4 | 8) => Family::Unsigned,
        (TypeChar::Int, 1 | 2 | 4 | 8) => Family::Signed,
        (TypeChar::Float, 2 | 4 | 8) => Family::Float,
        _ => return Err(unsupported(&dtype.to_string())),
    };
    let ([rows, cols] | [1, rows, cols] | [rows, cols, 1]) = *header.shape() else {
        let shape = excerpt(&format!("{:?}", header.shape()));
        return Err(Error::new(format!(
            "the array's shape is {shape}, but a map has two dimensions; save one layer, or reshape it"
        )));
    };
    let layout = Layout::new(family, dtype.size_field() as usize, dtype.endianness() == Endianness::Big, rows, cols)?;
    let (start, by_column) =
        ((start.len() - rest.len()) as u64, header.order() == Order::Fortran && rows > 1 && cols > 1);
    let line_bytes = if by_column { rows * dtype.size_field() } else { layout.line_bytes };
    Ok(Layout { start, by_column, line_bytes, length: layout.length.saturating_add(start), ..layout })
}

/// Writes a raster in its own type. Nodata is NaN, so integers with nodata become `float64`.
pub(crate) fn write_npy(raster: &Raster, out: &mut dyn Write) -> io::Result<()> {
    fn write_own<T: Number>(raster: &Raster, numbers: &[T], out: &mut dyn Write) -> io::Result<()> {
        if T::FAMILY == Family::Float || raster.nodata().is_empty() {
            write_as(raster, numbers, |number| number, out)
        } else {
            write_as(raster, numbers, T::to_f64, out)
        }
    }
    with_numbers!(raster, numbers => write_own(raster, numbers, out))
}

fn write_as<T: Number, Stored: Number>(
    raster: &Raster,
    numbers: &[T],
    convert: impl Fn(T) -> Stored,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (rows, cols, width) = (raster.rows(), raster.cols(), size_of::<Stored>());
    let order = if width == 1 { '|' } else { '<' };
    let letter = match Stored::FAMILY {
        Family::Unsigned => 'u',
        Family::Signed => 'i',
        Family::Float => 'f',
    };
    let entries = format!("{{'descr': '{order}{letter}{width}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    // Padded so that the numbers start at byte 128.
    out.write_all(&[MAGIC, &[1, 0, 118, 0], format!("{entries:117}\n").as_bytes()].concat())?;
    let mut nodata = raster.nodata().cells().map(|Cell { row, col }| row * cols + col).peekable();
    for (index, numbers) in numbers.chunks(BATCH).enumerate() {
        let mut batch: Vec<Stored> = numbers.iter().map(|&number| convert(number)).collect();
        while let Some(position) = nodata.next_if(|position| position / BATCH == index) {
            batch[position % BATCH] = Stored::from_f64(f64::NAN);
        }
        let bytes = bytemuck::cast_slice_mut(&mut batch);
        swap_bytes(bytes, width, false);
        out.write_all(bytes)?;
    }
    Ok(())
}
