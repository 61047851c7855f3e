//! Paths, distance fields and sight.
