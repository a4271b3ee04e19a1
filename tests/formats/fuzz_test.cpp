#include <gtest/gtest.h>

#include "formats/io.hpp"
#include "support/fixture.hpp"
#include "support/fuzzing.hpp"

namespace liminal::test {
namespace {

// Each target has one good input, called "seed". Most of the others once crashed or were slow.
TEST(Fuzz, SeedsLoadAndFindingsEndCleanly) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(kSourceFolder / "fuzz/inputs")) {
    if (!entry.is_regular_file()) continue;
    const bool loads = fuzz(entry.path().parent_path().filename().string(), read_file(entry.path()));
    EXPECT_TRUE(loads || entry.path().filename() != "seed") << entry.path();
  }
}

}  // namespace
}  // namespace liminal::test
