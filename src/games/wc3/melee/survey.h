// Measures a melee map as its players meet it: on foot, with the trees and buildings standing.
#pragma once

#include "games/wc3/edit/leavers.h"
#include "games/wc3/edit/pathing.h"
#include "games/wc3/melee/walks.h"
#include "map/playfield.h"

namespace orogen::wc3 {

inline constexpr double base_reach = 12;  // Cells round a start in which its trees and its room are counted.

// An object, as far as it bears on play.
struct Piece {
  enum class Kind { start, building, creep, tree, blocker, ornament };

  Kind kind = Kind::ornament;
  std::string id;
  DVec2 at{0};  // In cells.
  int player = 0;
};

// The starts come first, by player.
std::vector<Piece> pieces_of(const Version& contents);

// Creeps within four cells of each other.
struct Camp {
  DVec2 at{0};
  int level = 0;  // The sum of theirs.
  std::vector<DVec2> creeps;
};
std::vector<Camp> camps_of(std::span<const Piece> pieces);
std::vector<Landmark> landmarks_of(const Version& contents);
Footings footings_of(const Version& version);

class Survey {
 public:
  Survey(const Ground& ground, const Samples& pathing, std::vector<Piece> pieces);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
  // These two are by start.
  [[nodiscard]] const std::vector<StartMeasures>& measures() const { return measures_; }
  [[nodiscard]] const std::vector<Walks>& walks() const { return walks_; }
  // From any start, to within two cells.
  [[nodiscard]] bool is_reached(DVec2 place) const;
  // Null on a map with no mine.
  [[nodiscard]] const Piece* own_mine(size_t start) const { return own_mines_[start]; }
  [[nodiscard]] bool is_own_mine(const Piece& piece) const { return std::ranges::count(own_mines_, &piece) > 0; }
  // Whether a town hall fits there.
  [[nodiscard]] bool has_room_for_hall(DVec2 place) const;

 private:
  void measure(size_t start, StartMeasures& measures) const;

  std::vector<Piece> pieces_;
  HalfCells blocked_;
  HalfCells taken_;  // Not to be built on.
  std::vector<const Piece*> starts_;
  std::vector<const Piece*> own_mines_;
  std::vector<Walks> walks_;
  std::vector<StartMeasures> measures_;
};

// A measure in which the starts differ by more than on any ladder map.
struct Unfairness {
  size_t worst = 0;   // The start.
  double excess = 0;  // The difference, in what is tolerated.
  std::string message;
};
std::vector<Unfairness> unfairness_of(std::span<const StartMeasures> starts);

}  // namespace orogen::wc3
