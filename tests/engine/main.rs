//! Tests of the library and the command line, in one binary so that it links once.
mod aggregate;
mod auto;
mod chart;
mod datasets;
mod figures;
mod lesson;
mod methods;
mod planted;
mod reports;
mod simulate_command;
mod simulation;
mod table;
mod theory;
mod theory_command;
