#pragma once

#include <filesystem>
#include <future>

#include "game/storage/keeper.hpp"

namespace liminal {

/// Keeps files in a folder. It writes behind the scenes, since waiting for a disk would drop frames.
class FolderStore final : public Store {
 public:
  explicit FolderStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::optional<std::string> read(const std::string& name) override;
  void write(const std::string& name, std::string bytes) override;
  std::string set_aside(const std::string& name) override;

  /// Waits for the last write, and throws `InputError` if that failed.
  void finish();

 private:
  std::filesystem::path folder_;
  std::future<void> writing_;
};

}  // namespace liminal
