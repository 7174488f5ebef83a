//! Raster formats, in and out: GeoTIFF, ESRI ASCII, `.npy`, PNG and PGM.
