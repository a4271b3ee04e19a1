// libFuzzer's entry. LIMINAL_FUZZ names the target, as `./dev fuzz` sets it.
#include <cstdlib>

#include "support/fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {  // NOLINT(readability-identifier-naming)
  static const char* const kTarget = std::getenv("LIMINAL_FUZZ");
  liminal::test::fuzz(kTarget != nullptr ? kTarget : "toml", {data, size});
  return 0;
}
