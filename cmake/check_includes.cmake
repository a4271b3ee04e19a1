# Fails if a file in FOLDER includes a private header from outside the folders that ALLOWED matches.
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
foreach(file ${files})
  file(STRINGS ${file} includes REGEX "^#include \"")
  list(FILTER includes EXCLUDE REGEX "\"(liminal|${ALLOWED})/")
  if(includes)
    message(FATAL_ERROR "${file} reaches outside its layer: ${includes}")
  endif()
endforeach()
