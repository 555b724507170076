//! The requests that the page, JavaScript and the command line share.
