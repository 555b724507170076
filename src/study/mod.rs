//! Studies built on the methods: sweeps, scores, agreement, forecasts and figures.
