# RV32IMAFC, the ESP32-P4's instruction set, with Debian's packages.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)
set(CMAKE_CXX_COMPILER riscv64-unknown-elf-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Debian has no C++ library for it. Only the headers are needed, and Arm's will do.
file(GLOB headers /usr/include/newlib/c++/*)
set(CMAKE_CXX_FLAGS_INIT "-march=rv32imafc -mabi=ilp32f --specs=picolibc.specs --picolibc-buildtype=release -fno-exceptions -fno-rtti \
  -ffunction-sections -isystem ${headers} -isystem ${headers}/arm-none-eabi/thumb/v7e-m+fp/hard")
set(CMAKE_CXX_LINK_EXECUTABLE "riscv64-unknown-elf-gcc <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES> -lm")
