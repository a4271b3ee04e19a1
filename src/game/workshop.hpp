#pragma once

#include <atomic>
#include <filesystem>
#include <future>
#include <map>

#include "game/venue.hpp"

namespace liminal {

/// A walk through a level that is being edited. When any of its files is saved it is loaded again, behind the scenes:
/// first with rough light, so that the change shows at once, and then in full.
class Workshop final : public Venue {
 public:
  /// It throws `InputError`, and is called on another thread.
  using Reader = std::function<Plan(const std::string& file)>;

  using Time = std::filesystem::file_time_type;

  /// `files` are those that `level` was read from at `read_at`, and `file` is the one to give to `reader`.
  Workshop(Level level, const Pose& start, Settings& settings, std::string file, const std::vector<std::string>& files,
           Time read_at, Reader reader);
  ~Workshop() override;

  void tend(const Input& input, float seconds) override;
  [[nodiscard]] std::string_view complaint() const override { return complaint_; }
  [[nodiscard]] bool is_loading() const { return loading_.valid(); }

 private:
  using Stamp = std::pair<Time, std::uintmax_t>;

  struct Loaded {
    std::shared_ptr<const Plan> plan;
    std::unique_ptr<Level> level;
    Session::Keep keep = Session::Keep::kPlace;
    Time read_at = Time::clock::now();
    bool is_draft = false;
    std::string error;
  };

  void watch(const std::vector<std::string>& files, Time read_at);
  bool has_changed();
  void load(std::shared_ptr<const Plan> plan);
  void take(Loaded loaded);

  std::string file_;
  Reader reader_;
  std::map<std::string, Stamp> stamps_;
  float unwatched_ = 0;  // seconds
  bool is_stale_ = false;
  bool is_another_level_ = false;
  std::string complaint_;
  std::atomic<bool> is_unwanted_ = false;
  std::future<Loaded> loading_;
};

}  // namespace liminal
