// A path inside a game's data, with case and slashes folded once.
#pragma once

#include <compare>
#include <functional>
#include <string>
#include <string_view>

namespace orogen {

// Lower case, forward slashes, no leading slash and no "." or ".." parts, so it never leads out of an archive.
class GamePath {
 public:
  GamePath() = default;
  GamePath(std::string_view text);
  GamePath(const std::string& text) : GamePath(std::string_view(text)) {}
  GamePath(const char* text) : GamePath(std::string_view(text)) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::string with_backslashes() const;
  [[nodiscard]] std::string_view filename() const;
  // With the dot, or empty.
  [[nodiscard]] std::string_view extension() const;
  // `extension` has the dot, or is empty to remove it.
  [[nodiscard]] GamePath with_extension(std::string_view extension) const;

  auto operator<=>(const GamePath&) const = default;

 private:
  std::string text_;
};

}  // namespace orogen

template <>
struct std::hash<orogen::GamePath> {
  size_t operator()(const orogen::GamePath& path) const { return std::hash<std::string>()(path.text()); }
};
