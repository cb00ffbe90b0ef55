#include "games/wow/formats/client.h"

#include "core/fail.h"
#include "core/text.h"
#include "vfs/mpq.h"

namespace orogen::wow {
namespace {

// Weakest first, over every version from 1.12 to 3.3.5a. LL stands for a locale.
constexpr std::string_view base_archives =
    "base dbc fonts interface misc model sound speech terrain texture wmo common common-2 expansion lichking "
    "locale-LL speech-LL expansion-locale-LL lichking-locale-LL expansion-speech-LL lichking-speech-LL "
    "patch-LL patch";

struct ClientArchive {
  size_t rank = 0;
  std::string below_data;  // Its path in lower case, by which a 3.3.5a client sorts the numbered patches.
  Path path;

  auto operator<=>(const ClientArchive&) const = default;
};

std::optional<size_t> rank_of(std::string stem, std::string_view locale) {
  if (const size_t at = stem.find("-" + std::string(locale)); !locale.empty() && at != std::string::npos) {
    stem.replace(at + 1, locale.size(), "LL");
  }
  const std::vector<std::string_view> bases = split_words(base_archives);
  const size_t rank = std::ranges::find(bases, stem) - bases.begin();
  if (rank < bases.size()) return rank;
  const std::string_view patch = locale.empty() ? "patch" : "patch-LL";
  const bool is_patch = stem.size() == patch.size() + 2 && stem.starts_with(patch) && stem[patch.size()] == '-';
  return is_patch ? std::optional(rank) : std::nullopt;
}

void find_archives(const Path& folder, std::string_view locale, std::vector<ClientArchive>& found) {
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string stem = to_lower(entry.path().stem().string());
    if (extension_of(entry.path()) == ".mpq") {
      const std::string below_data = locale.empty() ? stem : fmt::format("{}\\{}", locale, stem);
      if (const auto rank = rank_of(stem, locale)) found.push_back({*rank, below_data, entry.path()});
    } else if (locale.empty() && stem.size() == 4 && entry.is_directory(unreadable)) {
      find_archives(entry.path(), stem, found);
    }
  }
}

}  // namespace

bool mount_client(const Path& folder, Vfs& data, Report& report) {
  std::vector<ClientArchive> archives;
  if (const std::optional<Path> inner = find_ignoring_case(folder, "Data")) find_archives(*inner, "", archives);
  if (archives.empty()) find_archives(folder, "", archives);
  if (archives.empty()) return false;
  std::sort(archives.begin(), archives.end());
  for (const ClientArchive& archive : archives) mount_mpq_or_folder(archive.path, data, report);
  data.mount(open_folder(folder));
  return true;
}

bool is_loaded_as_patch(std::string_view file_name) {
  const std::string stem = to_lower(Path(file_name).stem().string());
  const std::vector<std::string_view> words = split(stem, '-');
  const std::string_view locale = words.size() > 1 && words[1].size() == 4 ? words[1] : "";
  return stem.starts_with("patch") && rank_of(stem, locale).has_value();
}

bool holds_client(const Vfs& data) {
  return data.holder("Tileset/Elwynn/ElwynnGrassBase.blp") != nullptr &&
         data.holder("Tileset/Generic/Black.blp") != nullptr;
}

}  // namespace orogen::wow
