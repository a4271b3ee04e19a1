#include <filesystem>
#include <format>
#include <iostream>
#include <random>

#include "cli/built_in_files.hpp"
#include "cli/command_line.hpp"
#include "formats/io.hpp"
#include "formats/toml/entry.hpp"
#include "liminal/error.hpp"

namespace liminal::cli {
namespace {

constexpr std::string_view kStarter = "starter/";

void fill_in(std::string& text, std::string_view field, const std::string& value) {
  if (const std::size_t at = text.find(field); at != std::string::npos)
    text.replace(at, field.size(), toml_format::spell(value));
}

class NewGame final : public Subcommand {
 public:
  void declare(Arguments& arguments) override { arguments.required("DIR", folder_, "A folder that is new or empty"); }

  int run() override {
    const std::filesystem::path folder = (std::filesystem::absolute(folder_) / "").lexically_normal().parent_path();
    make_folder(folder);
    if (!std::filesystem::is_empty(folder)) throw InputError(folder_, "this folder is not empty; name a new one");
    for (const auto& [path, given] : built_in_files()) {
      if (!path.starts_with(kStarter)) continue;
      std::string text(given);
      fill_in(text, R"("starter-id")", std::format("{:08x}", std::random_device()()));
      fill_in(text, R"("My game")", folder.filename().string());
      write_file(folder / path.substr(kStarter.size()), text);
    }
    std::cout << "Play it with: liminal play " << folder_ << '\n';
    return 0;
  }

 private:
  std::string folder_;
};

}  // namespace

Listing new_command() { return {"new", "Write a small game to start from", std::make_unique<NewGame>()}; }

}  // namespace liminal::cli
