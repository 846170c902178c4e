# CMake before 3.31 knows no such platform, and warns unless it finds this file.
set(WASI 1)
