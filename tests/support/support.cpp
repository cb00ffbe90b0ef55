#include "support/support.h"

#include <cstdlib>

// Mesa keeps its drivers' state until exit and unloads them first, so those blocks have no owner that could be named.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:<unknown module>\nleak:_dri.so\nleak:libEGL\n"; }

namespace orogen::test {

ScratchFolder::ScratchFolder() {
  std::string pattern = (std::filesystem::temp_directory_path() / "orogen-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Path corpus() {
  const char* chosen = std::getenv("OROGEN_CORPUS");
  return std::filesystem::absolute(chosen != nullptr ? chosen : "../shared/corpus").lexically_normal();
}

Path program(std::string_view name) { return executable_path().parent_path().parent_path() / "bin" / name; }

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

std::string warnings_of(const Report& report, std::string_view code) {
  std::string text;
  for (const Warning& warning : report.warnings()) {
    if (warning.code == code) text += warning.message + "\n";
  }
  return text;
}

}  // namespace orogen::test
