//! Answers as they are stored, which is how Python pickles them. Large parts become arrays of bytes.
//!
//! Stored answers must keep opening: a new field needs a default, and a renamed one a step in the package's migrations.

use gridcleave::{Cell, Mask, Raster, Region, Samples};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::support::{Error, Result};

/// A type that is stored in another form. Its field takes `#[serde(with = "stored")]`.
pub(super) trait Stored: Sized {
    type Form: Serialize + DeserializeOwned;

    fn store(&self) -> Self::Form;
    fn load(form: Self::Form) -> Result<Self>;
}

pub(super) fn serialize<S: Serializer>(value: &impl Stored, serializer: S) -> Result<S::Ok, S::Error> {
    value.store().serialize(serializer)
}

pub(super) fn deserialize<'de, T: Stored, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::load(T::Form::deserialize(deserializer)?).map_err(D::Error::custom)
}

impl<T: Stored> Stored for Option<T> {
    type Form = Option<T::Form>;

    fn store(&self) -> Self::Form {
        self.as_ref().map(T::store)
    }

    fn load(form: Self::Form) -> Result<Self> {
        form.map(T::load).transpose()
    }
}

/// Little-endian numbers, row after row, with NumPy's name for their type.
#[derive(Serialize, Deserialize)]
pub(super) struct Array {
    dtype: String,
    shape: Vec<usize>,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

macro_rules! stored_numbers {
    ($($number:ident),+) => {$(
        impl Stored for Vec<$number> {
            type Form = Array;

            fn store(&self) -> Array {
                Array::of(dtype!($number), [self.len()], self.iter().map(|number| number.to_le_bytes()))
            }

            fn load(array: Array) -> Result<Self> {
                Ok(array.numbers(dtype!($number))?.map(<$number>::from_le_bytes).collect())
            }
        }
    )+};
}

#[rustfmt::skip]
macro_rules! dtype { (u8) => { "uint8" }; (u32) => { "uint32" }; (f64) => { "float64" }; }

stored_numbers!(u8, u32, f64);

impl Array {
    fn of<const N: usize>(dtype: &str, shape: impl Into<Vec<usize>>, numbers: impl Iterator<Item = [u8; N]>) -> Self {
        Self { dtype: dtype.to_owned(), shape: shape.into(), bytes: Vec::from_iter(numbers).into_flattened() }
    }

    fn numbers<const N: usize>(&self, dtype: &str) -> Result<impl Iterator<Item = [u8; N]>> {
        if self.dtype != dtype {
            return Err(Error::new(format!("a stored array has the type {}, not {dtype}", self.dtype)));
        }
        Ok(self.bytes.as_chunks().0.iter().copied())
    }

    /// A table of 64-bit words.
    pub(super) fn of_rows<const N: usize>(rows: impl ExactSizeIterator<Item = [i64; N]>) -> Self {
        Self::of("int64", [rows.len(), N], rows.flatten().map(i64::to_le_bytes))
    }

    pub(super) fn rows<const N: usize>(&self) -> Result<Vec<[i64; N]>> {
        Ok(Vec::from_iter(self.numbers("int64")?.map(i64::from_le_bytes)).as_chunks().0.to_vec())
    }

    /// A mask or a list of cells, whichever is smaller.
    pub(super) fn of_region(region: &Region, rows: usize, cols: usize) -> Self {
        let is_large = region.cells().nth(rows * cols / size_of::<Cell>()).is_some();
        match is_large.then(|| region.to_mask(rows, cols)) {
            Some(Ok(mask)) => mask.store(),
            _ => Vec::from_iter(region.cells()).store(),
        }
    }

    pub(super) fn into_region(self) -> Result<Region> {
        Ok(if self.dtype == "bool" { Mask::load(self)?.into() } else { Vec::<Cell>::load(self)?.into_iter().collect() })
    }

    fn sides(&self) -> Result<[usize; 2]> {
        self.shape[..].try_into().map_err(|_| Error::new("a stored raster has no rows and columns"))
    }
}

impl Stored for Vec<Cell> {
    type Form = Array;

    fn store(&self) -> Array {
        Array::of_rows(self.iter().map(|cell| [cell.row as i64, cell.col as i64]))
    }

    fn load(array: Array) -> Result<Self> {
        Ok(array.rows()?.into_iter().map(|[row, col]| Cell::new(row as usize, col as usize)).collect())
    }
}

impl Stored for Mask {
    type Form = Array;

    fn store(&self) -> Array {
        Array::of("bool", [self.rows(), self.cols()], self.to_bools().into_iter().map(|is_in| [u8::from(is_in)]))
    }

    fn load(array: Array) -> Result<Self> {
        let [rows, cols] = array.sides()?;
        Ok(Self::from_slice(rows, cols, &array.bytes)?)
    }
}

impl Stored for Raster<'static> {
    type Form = Array;

    fn store(&self) -> Array {
        let shape = [self.rows(), self.cols()];
        match self.samples() {
            Samples::F32(numbers) => Array::of("float32", shape, numbers.iter().map(|number| number.to_le_bytes())),
            _ => Array { shape: shape.into(), ..self.to_f64().store() },
        }
    }

    fn load(array: Array) -> Result<Self> {
        let [rows, cols] = array.sides()?;
        if array.dtype == "float32" {
            return Ok(Self::new(rows, cols, Vec::from_iter(array.numbers("float32")?.map(f32::from_le_bytes)))?);
        }
        Ok(Self::new(rows, cols, Vec::<f64>::load(array)?)?)
    }
}
