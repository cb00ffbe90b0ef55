// Helpers shared by every test program. Tests run with the repository's root as their working folder.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "core/files.h"
#include "core/output.h"
#include "orogen/error.h"
#include "orogen/report.h"

namespace orogen::test {

using ::testing::HasSubstr;

// A new, empty folder that is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  Path path_;
};

// Real game files: OROGEN_CORPUS, or ../shared/corpus.
Path corpus();

// A built program, such as "orogen".
Path program(std::string_view name);

// The message of the Error that `action` throws, or "(no error)".
std::string error_of(const std::function<void()>& action);

// The messages of the warnings with this code, one a line.
std::string warnings_of(const Report& report, std::string_view code);

}  // namespace orogen::test

#define SKIP_WITHOUT_CORPUS() \
  if (!std::filesystem::exists(::orogen::test::corpus())) GTEST_SKIP() << "OROGEN_CORPUS is absent"
