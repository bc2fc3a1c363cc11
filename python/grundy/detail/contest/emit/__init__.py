"""`grundy emit`: a short Python program is put together, translated to C++ if asked, and tested."""
