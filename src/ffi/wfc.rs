//! Wave function collapse.
