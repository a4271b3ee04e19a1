#include "support/system.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "formats/io.hpp"

namespace liminal::test {

Scratch::Scratch() {
  std::string pattern = (std::filesystem::temp_directory_path() / "liminal-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view bytes) const {
  write_file(folder_ / name, bytes);
  return folder_ / name;
}

Printed shell(const Scratch& folder, const std::string& command) {
  const std::string programs = std::filesystem::path(LIMINAL_PROGRAM).parent_path().string();
  const std::string script =
      "cd '" + (folder / "").string() + "' && PATH='" + programs + "':$PATH && { " + command + "\n} >.output 2>.errors";
  const int status = std::system(script.c_str());  // NOLINT(bugprone-command-processor): the tests' own text
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder / ".output"), read_file(folder / ".errors")};
}

}  // namespace liminal::test
