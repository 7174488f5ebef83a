//! Answers as files: pictures, rasters, GeoJSON and CSV.
