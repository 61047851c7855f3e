//! The preview tool.

fn main() {}
