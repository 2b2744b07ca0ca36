"""The pictures and the inks that every medium shares, as vectors."""
