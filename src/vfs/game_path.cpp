#include "vfs/game_path.h"

#include <algorithm>

#include "core/text.h"

namespace orogen {

GamePath::GamePath(std::string_view text) {
  text_.reserve(text.size());
  for (size_t start = 0; start < text.size();) {
    size_t end = start;
    while (end < text.size() && text[end] != '/' && text[end] != '\\') ++end;
    const std::string_view part = text.substr(start, end - start);
    if (part == "..") {
      const size_t slash = text_.rfind('/');
      text_.resize(slash == std::string::npos ? 0 : slash);
    } else if (!part.empty() && part != ".") {
      if (!text_.empty()) text_ += '/';
      for (const char c : part) text_ += to_lower(c);
    }
    start = end + 1;
  }
}

std::string GamePath::with_backslashes() const {
  std::string text = text_;
  std::ranges::replace(text, '/', '\\');
  return text;
}

std::string_view GamePath::filename() const { return std::string_view(text_).substr(text_.rfind('/') + 1); }

std::string_view GamePath::extension() const {
  const std::string_view name = filename();
  return name.substr(std::min(name.rfind('.'), name.size()));
}

GamePath GamePath::with_extension(std::string_view new_extension) const {
  return text_.substr(0, text_.size() - extension().size()).append(new_extension);
}

}  // namespace orogen
