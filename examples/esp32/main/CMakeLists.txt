# `liminal export board` writes the folder level/.
idf_component_register(SRCS main.cpp level/level.cpp INCLUDE_DIRS level)
target_compile_options(${COMPONENT_LIB} PRIVATE -Wno-missing-field-initializers)
