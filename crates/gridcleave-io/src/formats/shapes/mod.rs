//! Files of points, lines and polygons.
