# The ESP-IDF component: the three layers that need no operating system.
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../../../.. ABSOLUTE)
idf_component_register(SRC_DIRS ${root}/src/core ${root}/src/sim ${root}/src/board
  INCLUDE_DIRS ${root}/include PRIV_INCLUDE_DIRS ${root}/src)
target_compile_options(${COMPONENT_LIB} PRIVATE -O2 -ffp-contract=off -fno-math-errno -fno-trapping-math
  -fno-schedule-insns -Wno-missing-field-initializers -Wno-maybe-uninitialized)
