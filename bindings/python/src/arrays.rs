//! NumPy arrays as rasters and masks, and back.

use gridcleave::internal::{filled, share};
use gridcleave::{Control, Mask, Raster, Samples};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::limits::check_room;

macro_rules! numbers {
    ($($variant:ident $number:ty),+) => {
        /// A borrowed array of any type that a raster can have.
        enum Numbers<'py> { $($variant(PyReadonlyArray2<'py, $number>)),+ }

        impl<'py> Numbers<'py> {
            fn borrow(array: &Bound<'py, PyUntypedArray>) -> PyResult<Self> {
                $(if let Ok(typed) = array.cast::<PyArray2<$number>>() {
                    return Ok(Self::$variant(typed.try_readonly()?));
                })+
                Err(PyTypeError::new_err(format!("cannot read an array of {} as a map", array.dtype())))
            }

            fn samples(&self) -> PyResult<Samples<'_>> {
                Ok(match self { $(Self::$variant(array) => in_rows(array)?.into()),+ })
            }
        }

        /// The bytes that each of a raster's numbers takes.
        pub(crate) fn width(samples: &Samples<'_>) -> usize {
            match samples { $(Samples::$variant(_) => size_of::<$number>(),)+ _ => size_of::<f64>() }
        }

        /// A copy of a raster's numbers, in their own type.
        pub(crate) fn samples_to_array<'py>(py: Python<'py>, samples: &Samples<'_>, shape: [usize; 2]) -> PyResult<Bound<'py, PyAny>> {
            match samples {
                $(Samples::$variant(numbers) => Ok(copy_to_array(py, numbers, shape)?.into_any()),)+
                _ => Err(PyTypeError::new_err("NumPy has no type for these numbers")),
            }
        }
    };
}

numbers!(U8 u8, F64 f64, I32 i32, F32 f32, I64 i64, I16 i16, U16 u16, I8 i8, U32 u32, U64 u64);

/// `Values` of `_arrays.py`: a map's numbers, and which of them are masked. Booleans arrive as bytes.
pub(crate) struct Values<'py> {
    rows: usize,
    cols: usize,
    numbers: Numbers<'py>,
    masked: Option<PyReadonlyArray2<'py, u8>>,
}

impl<'py> Values<'py> {
    pub(crate) fn borrow(values: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (array, masked): (Bound<'py, PyUntypedArray>, _) = values.extract()?;
        let numbers = Numbers::borrow(&array)?;
        Ok(Self { rows: array.shape()[0], cols: array.shape()[1], numbers, masked })
    }

    pub(crate) fn raster(&self) -> PyResult<Raster<'_>> {
        // For the masks that go with it.
        check_room(self.rows * self.cols / 2, 1)?;
        let raster = Raster::new(self.rows, self.cols, self.numbers.samples()?).or_raise()?;
        match &self.masked {
            Some(masked) => raster.with_nodata(&self.mask_of(masked)?).or_raise(),
            None => Ok(raster),
        }
    }

    pub(crate) fn to_owned_raster(&self) -> PyResult<Raster<'static>> {
        check_room(self.rows * self.cols, self.width()?)?;
        Ok(self.raster()?.into_owned())
    }

    pub(crate) fn width(&self) -> PyResult<usize> {
        Ok(width(&self.numbers.samples()?))
    }

    /// The cells that are neither 0 nor nodata.
    pub(crate) fn marked(&self) -> PyResult<Mask> {
        match (&self.numbers, &self.masked) {
            (Numbers::U8(flags), None) => self.mask_of(flags),
            _ => Ok(self.raster()?.select(|value| value != 0.0)),
        }
    }

    fn mask_of(&self, flags: &PyReadonlyArray2<'_, u8>) -> PyResult<Mask> {
        check_room(self.rows * self.cols / 4, 1)?;
        Mask::from_slice(self.rows, self.cols, in_rows(flags)?).or_raise()
    }
}

/// The entries row after row. `as_slice` alone would also accept an array that is stored column after column.
pub(crate) fn in_rows<'a, T: Element>(array: &'a PyReadonlyArray2<'_, T>) -> PyResult<&'a [T]> {
    let entries = array.as_slice().ok().filter(|_| array.is_c_contiguous());
    entries.ok_or_else(|| PyValueError::new_err("the array is not aligned and in C order"))
}

/// Hands the entries to NumPy, with no copy.
pub(crate) fn to_array<T: Element>(
    py: Python<'_>,
    entries: Vec<T>,
    shape: [usize; 2],
) -> PyResult<Bound<'_, PyArray2<T>>> {
    PyArray1::from_vec(py, entries).reshape(shape)
}

pub(crate) fn copy_to_array<'py, T: Element>(
    py: Python<'py>,
    entries: &[T],
    shape: [usize; 2],
) -> PyResult<Bound<'py, PyArray2<T>>> {
    check_room(entries.len(), size_of::<T>())?;
    PyArray1::from_slice(py, entries).reshape(shape)
}

pub(crate) fn mask_to_array<'py>(py: Python<'py>, mask: &Mask) -> PyResult<Bound<'py, PyArray2<bool>>> {
    check_room(mask.rows() * mask.cols(), size_of::<bool>())?;
    to_array(py, mask.to_bools(), [mask.rows(), mask.cols()])
}

/// A copy of a raster's numbers as doubles, with NaN for nodata.
pub(crate) fn raster_to_f64<'py>(py: Python<'py>, raster: &Raster<'_>) -> PyResult<Bound<'py, PyArray2<f64>>> {
    check_room(raster.rows() * raster.cols(), size_of::<f64>())?;
    to_array(py, py.detach(|| raster.to_f64()), [raster.rows(), raster.cols()])
}

/// A copy as doubles. Most of its time goes to fresh pages, which threads can share.
pub(crate) fn widened(singles: &[f32], control: &Control) -> gridcleave::Result<Vec<f64>> {
    const PART: usize = 1 << 18;
    let mut doubles = filled(0.0, singles.len());
    let widen = |(): &mut (), (doubles, singles): (&mut [f64], &[f32])| {
        doubles.iter_mut().zip(singles).for_each(|(double, &single)| *double = single.into());
        Ok(())
    };
    let threads = control.thread_count().min(singles.len() / (4 * PART));
    share(doubles.chunks_mut(PART).zip(singles.chunks(PART)), threads, |_| control.report(1.0), widen)?;
    Ok(doubles)
}

/// Rows of 64-bit words, one after the other.
pub(crate) fn records<const WORDS: usize>(
    py: Python<'_>,
    rows: impl ExactSizeIterator<Item = [i64; WORDS]>,
) -> PyResult<Bound<'_, PyArray1<i64>>> {
    check_room(rows.len(), size_of::<[i64; WORDS]>())?;
    // NumPy asks the system for huge pages, which a large table fills faster.
    let array = PyArray1::zeros(py, WORDS * rows.len(), false);
    array.try_readwrite()?.as_slice_mut()?.as_chunks_mut().0.iter_mut().zip(rows).for_each(|(slot, row)| *slot = row);
    Ok(array)
}
