#pragma once

#include <filesystem>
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

  /// `file` is what to give to `reader`, and was read at `read_at` to make `first`.
  Workshop(LevelJob::Made first, const std::optional<Pose>& start, Settings& settings, std::string file, Time read_at,
           Reader reader);

  void tend(const Input& input, float seconds) override;
  [[nodiscard]] std::string_view complaint() const override { return complaint_; }
  [[nodiscard]] bool is_loading() const { return loading_ != nullptr; }

 private:
  using Stamp = std::pair<Time, std::uintmax_t>;

  void watch(const std::vector<std::string>& files);
  bool has_changed();
  void take(LevelJob::Made made);

  std::string file_;
  Reader reader_;
  std::map<std::string, Stamp> stamps_;
  Time read_at_;
  float unwatched_ = 0;  // seconds
  bool is_stale_ = false;
  Session::Keep keep_ = Session::Keep::kPlace;  // for the level that is loading
  std::string complaint_;
  std::unique_ptr<LevelJob> loading_;
};

}  // namespace liminal
