//! Moving about in a structure that is larger than its picture.
