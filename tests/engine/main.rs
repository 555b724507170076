//! Tests of the library and the command line, in one binary so that it links once.
mod aggregate;
mod auto;
mod datasets;
mod methods;
mod reports;
mod table;
mod theory;
