# It is known to every build, so that it is linted.
add_executable(liminal_firmware EXCLUDE_FROM_ALL firmware.cpp)
liminal_configure(liminal_firmware)
target_link_libraries(liminal_firmware PRIVATE liminal::board)

# The code has the first 256 KB of flash, and the pack is loaded after it.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL riscv32)
  target_link_options(liminal_firmware PRIVATE --oslib=semihost --crt0=semihost
    LINKER:--defsym=__flash=0x80000000,--defsym=__flash_size=256K,--defsym=pack_partition=0x80040000
    LINKER:--defsym=__ram=0x82000000,--defsym=__ram_size=96K,--defsym=__stack_size=14K)
elseif(LIMINAL_BARE_METAL)
  target_link_options(liminal_firmware PRIVATE --specs=rdimon.specs
    LINKER:--gc-sections,--defsym=pack_partition=0x40000,--defsym=__flash=0,--defsym=__text_end=__etext
    LINKER:--defsym=__ram=__data_start,--defsym=__bss_end=__bss_end__,--defsym=__stack=_stack)
endif()
