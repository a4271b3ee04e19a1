// Files and other programs.
#pragma once

#include <filesystem>
#include <string>

namespace liminal::test {

/// A folder that is removed with the object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }
  // NOLINTNEXTLINE(modernize-use-nodiscard): the path is only a convenience
  std::filesystem::path write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

struct Printed {
  int exit_code = 0;
  std::string output;
  std::string errors;
};

/// Runs a shell command in the folder, with the program under test on the path as `liminal`.
Printed shell(const Scratch& folder, const std::string& command);

}  // namespace liminal::test
