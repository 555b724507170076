//! The theory of the dense limit: state evolution, its fixed points and the phases.
