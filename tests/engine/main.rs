//! Tests of the library and the command line, in one binary so that it links once.
mod datasets;
mod methods;
mod theory;
