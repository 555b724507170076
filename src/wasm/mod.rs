//! The WebAssembly shell: the only code that knows of JavaScript.

mod convert;
