# The toolchain and libraries that ./dev installs into .env/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - sdl3=3.4.18
  - libhwy=1.4.0
  - cli11=2.7.2
  - tomlplusplus=3.3.0
  - nlohmann_json=3.12.0
  - libpng=1.6.59
  - zlib=1.3.2
  - zstd=1.5.7
  - miniz=3.1.1
  - pugixml=1.15
  - libboost-headers=1.91.0
  - gtest=1.18.0
  - benchmark=1.9.5
  - clang-tools=22.1.0
  - clang-22=22.1.5
  - compiler-rt22=22.1.5
