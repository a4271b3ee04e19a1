// A brute-force ray tracer. It reads the plan itself in double precision, and shares no code with the engine.
#pragma once

#include <complex>
#include <optional>

#include "liminal/plan.hpp"

namespace liminal::test {

using Complex = std::complex<double>;

struct Ray {
  Index zone = 0;
  Complex from;
  double z = 0;
  Complex step;  ///< for each unit of the ray's parameter
  double rise = 0;
};

class Tracer {
 public:
  explicit Tracer(const Plan& plan);

  /// The parameter at which the ray meets a surface: infinite for sky, and nothing after too many portals.
  [[nodiscard]] std::optional<double> trace(Ray ray) const { return follow(ray); }
  /// The same, and leaves the ray in the coordinates of the zone where it ends.
  std::optional<double> follow(Ray& ray) const;
  [[nodiscard]] Ray through(const Ray& ray, const Plan::Portal& portal) const;

  /// The innermost room that holds a point.
  [[nodiscard]] const Plan::Room* room_at(Index zone, Complex point) const;

 private:
  struct Stroke {
    Index zone;
    Complex from;
    Complex to;
    bool solid = false;
    const Plan::Portal* portal = nullptr;  ///< entered from the left
  };
  struct Meeting {
    double at = HUGE_VAL;
    bool solid = false;
    const Plan::Portal* portal = nullptr;
  };

  [[nodiscard]] Meeting next_meeting(const Ray& ray, double after) const;
  std::optional<double> pass(Ray& ray, const Meeting& meeting, const Plan::Room*& room) const;
  [[nodiscard]] double floor_before(const Plan::Side& side) const;

  const Plan& plan_;
  std::vector<Stroke> strokes_;
};

}  // namespace liminal::test
