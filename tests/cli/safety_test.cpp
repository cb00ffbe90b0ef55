// The program under strain: limits, full disks, kills, odd names and other locales.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "games/wc3/stand_in.h"
#include "image/png.h"
#include "orogen/value.h"
#include "support/support.h"
#include "vfs/zip.h"

namespace orogen::test {
namespace {

#if defined(__SANITIZE_ADDRESS__)
constexpr bool is_sanitized = true;
#elif defined(__has_feature)
constexpr bool is_sanitized = __has_feature(address_sanitizer);
#else
constexpr bool is_sanitized = false;
#endif

using Words = std::vector<std::string>;
using Tree = std::map<std::string, Bytes>;

struct Strain {
  bool capped = false;               // To 3 GiB and a second of processor time.
  rlim_t file_size = RLIM_INFINITY;  // Writes past this fail, as on a full disk.
  std::optional<int> killed_after_ms;
  std::string locale = "C";
};

struct Ended {
  int status = -1;  // If a signal ended it.
  std::string output;
  std::string errors;
};

class Safety : public testing::Test {
 protected:
  Safety() { std::filesystem::create_directory(work); }

  // Runs `orogen` in the work folder.
  Ended run(Words words, const Strain& strain = {}) {
    words.insert(words.begin(), {"env", "LC_ALL=" + strain.locale, std::filesystem::absolute(program("orogen"))});
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const Path output = folder / "output";
    const Path errors = folder / "errors";
    const pid_t child = fork();
    if (child == 0) {
      const auto limit = [](auto resource, rlim_t most) {
        const rlimit both{most, most};
        setrlimit(resource, &both);
      };
      dup2(creat(output.c_str(), 0600), STDOUT_FILENO);
      dup2(creat(errors.c_str(), 0600), STDERR_FILENO);
      (void)std::signal(SIGXFSZ, SIG_IGN);
      limit(RLIMIT_FSIZE, strain.file_size);
      if (strain.capped && !is_sanitized) limit(RLIMIT_AS, rlim_t{3} << 30);
      if (strain.capped && !is_sanitized) limit(RLIMIT_CPU, 1);
      if (chdir(work.c_str()) == 0) execvp(arguments[0], arguments.data());
      _exit(127);
    }
    if (strain.killed_after_ms) {
      std::this_thread::sleep_for(std::chrono::milliseconds(*strain.killed_after_ms));
      kill(child, SIGKILL);
    }
    int status = 0;
    waitpid(child, &status, 0);
    const auto text = [](const Path& path) { return std::filesystem::exists(path) ? read_text_file(path) : ""; };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, text(output), text(errors)};
  }

  void must(const Words& words) {
    const Ended ended = run(words);
    ASSERT_EQ(ended.status, 0) << ended.errors;
  }

  // A killed run may leave a hidden staging folder, which the next one removes.
  Tree files(bool with_hidden = true) {
    Tree tree;
    for (const ArchiveEntry& entry : open_folder(work)->list({})) {
      if (with_hidden || ("/" + entry.name).find("/.") == std::string::npos)
        tree[entry.name] = read_file(work / entry.name);
    }
    return tree;
  }

  void restore(const Tree& tree) {
    std::filesystem::remove_all(work);
    for (const auto& [name, bytes] : tree) write_file(work / name, bytes);
  }

  // For each kind of save, makes the old data in an empty folder and passes on the command that replaces it.
  void for_each_save(const std::function<void(const Words&)>& attempt) {
    constexpr const char* hills = "3*fbm(4*xt, 4*yt, 4)";
    const auto with = [&](const Words& setup, const Words& save) {
      SCOPED_TRACE(fmt::format("{}", fmt::join(save, " ")));
      std::filesystem::remove_all(work);
      std::filesystem::create_directory(work);
      must(setup);
      if (save[1] == "folder" || save[1] == "pack") {
        const ArchiveRef map = open_mpq(work / "a.w3x");
        for (const ArchiveEntry& entry : map->list({}))
          write_file(work / "folder" / entry.name, *map->read(entry.name));
        write_file(work / "folder/new.bin", read_file(work / "a.w3x"));
      }
      attempt(save);
    };
    for (const char* map : {"a.w3x", "a.w3e", "map.txt"}) {
      with({"generate", hills, "-o", map}, {"edit", map, "--formula", "z + xt", "--in-place"});
    }
    const char* tiles = "World/Maps/a/a.wdt";
    with({"generate", hills, "--cells", "256x128", "-o", tiles}, {"edit", tiles, "--formula", "z + xt", "--in-place"});
    with({"generate", hills, "-o", "a.w3x"}, {"edit", "folder", "--formula", "z + xt", "--in-place"});
    with({"generate", hills, "-o", "a.w3x"}, {"archive", "pack", "folder", "--into", "a.w3x", "--in-place"});
    for (const char* out : {"a.w3x", tiles, "a.pk3", "a.png", "a.tif", "a.r32"}) {
      with({"generate", "1", "--cells", "64", "-o", out}, {"generate", hills, "--cells", "64", "-o", out});
    }
  }

  ScratchFolder folder;
  Path work = folder / "work";
};

TEST_F(Safety, EveryLimitIsAQuickRefusalThatNamesIt) {
  write_file(work / "wide.png", encode_png(Image(max_grid_side + 2, 1), false));
  write_file(work / "big/big.bin", "");
  std::filesystem::resize_file(work / "big/big.bin", max_member_size + 1);
  Bytes nested = encode_zip(std::vector<NewMember>{{"deepest", {1}}});
  Bytes claims_too_much = nested;
  claims_too_much[as_text(nested).find("PK\1\2") + 27] = 0x7F;
  write_file(work / "claims.pk3", claims_too_much);
  for (int depth = 0; depth < max_archive_depth; ++depth)
    nested = encode_zip(std::vector<NewMember>{{"in.pk3", nested}});
  write_file(work / "nest.pk3", nested);
  std::string long_formula;
  while (long_formula.size() <= 65536) long_formula += "1+";
  must({"generate", "0", "-o", "a.w3e"});

  const std::vector<std::pair<Words, std::string>> refusals{
      {{"eval", long_formula + "1"}, "64 KiB"},
      {{"eval", std::string(257, '(') + "1" + std::string(257, ')')}, "256"},
      {{"eval", "x", "--cells", "16385x2"}, "16384"},
      {{"generate", "x", "--cells", "99999999999x1", "-o", "out.r32"}, "16384"},
      {{"render", "a.w3e", "--size", "16385x16385", "-o", "out.png"}, "16384"},
      {{"convert", "wide.png", "-o", "out.w3x"}, "16384"},
      {{"generate", "fbm(x, y, 8)", "--cells", "481x480", "-o", "out.w3x"}, "480"},
      {{"generate", "fbm(x, y, 8)", "--cells", "16384x16384", "-o", "out.wdt"}, "8192"},
      {{"generate", "fbm(x, y, 8)", "--cells", "16384x16384", "-o", "out.pk3"}, "cells"},
      {{"generate", "fbm(x, y, 8)", "--cells", "16384x16384", "-o", "out.txt"}, "cells"},
      {{"archive", "pack", "big", "-o", "out.pk3"}, "1 GiB"},
      {{"archive", "cat", "claims.pk3", "deepest"}, "1 GiB"},
      {{"archive", "cat", "nest.pk3", "in.pk3/in.pk3/in.pk3/in.pk3/deepest"}, "limit of 4"},
  };
  for (auto [words, limit] : refusals) {
    words.emplace_back("--json");
    const Ended ended = run(words, {.capped = true});
    ASSERT_EQ(ended.status, 2) << limit << ": " << ended.errors;
    const Value error = Value::from_json(ended.output, "output")["error"];
    EXPECT_EQ(error["code"].text(), "limit") << ended.errors;
    EXPECT_THAT(error["message"].text(), HasSubstr(limit));
  }
  for (const auto& entry : std::filesystem::directory_iterator(work)) EXPECT_NE(entry.path().stem(), "out");
}

// The game draws its stand-in for such a shader and goes on, and so does Orogen.
TEST_F(Safety, TemplatesNestedPastTheLimitAreRefusedQuickly) {
  std::string script = "t0\n{\n{\nmap $whiteimage\n}\n}\n";
  for (int depth = 1; depth <= 17; ++depth)
    script += fmt::format("t{}\n{{\ntemplate t{} $1$1$1$1\n}}\n", depth, depth - 1);
  write_file(work / "data/scripts/a.shader", script);
  const auto resolved = [&](const char* name) {
    const Ended ended =
        run({"shader", "resolve", name, "--data", "data", "--dialect", "qfusion", "--json"}, {.capped = true});
    return std::pair(Value::from_json(ended.output, "output")["stand_in"].boolean(), ended.errors);
  };
  EXPECT_EQ(resolved("t16"), std::pair(false, std::string()));
  EXPECT_THAT(resolved("t17"), testing::Pair(true, HasSubstr("limit of 16")));
}

TEST_F(Safety, NoCommandWritesOverItsInputUnasked) {
  must({"generate", "xt", "--cells", "8", "-o", "module/map.txt"});
  must({"generate", "xt", "-o", "World/Maps/a/a.wdt"});
  must({"generate", "xt", "--cells", "8", "-o", "a.pk3"});
  const Tree before = files();
  for (const Words& words : std::vector<Words>{{"convert", "module", "--cells", "4", "-o", "module/map.txt"},
                                               {"edit", "module/map.txt", "--formula", "0", "-o", "./module/map.txt"},
                                               {"edit", "World/Maps/a", "--formula", "0", "-o", "World/Maps/a/a.wdt"},
                                               {"edit", "World/Maps/a/a.wdt", "--formula", "0", "-o", "World/Maps/a"},
                                               {"convert", "a", "--data", "a.pk3", "-o", "a.pk3"},
                                               {"archive", "cat", "a.pk3", "maps/a.bsp", "-o", "a.pk3"}}) {
    EXPECT_THAT(run(words).errors, HasSubstr("the output is the input")) << words[0] << " " << words[1];
    EXPECT_TRUE(files() == before);
  }
}

TEST_F(Safety, TheCellSizeOfTheResultDoesNotCoarsenTheInput) {
  must({"generate", "xt", "--cells", "8", "--cell-size", "4", "-o", "map.txt"});
  const auto cells = [&](Words words) {
    words.insert(words.begin(), {"convert", "map.txt", "--json"});
    return Value::from_json(run(words).output, "output")["cells"][1].integer();
  };
  EXPECT_EQ(cells({"--cell-size", "16", "-o", "a.pk3"}), 32);
  EXPECT_EQ(cells({"--cell-size", "16", "--input-cell-size", "4", "-o", "a.pk3"}), 8);
  EXPECT_EQ(cells({"--cell-size", "2", "-o", "a.png"}), 16);
}

TEST_F(Safety, AFullDiskLeavesTheOldDataWholeAndNothingElse) {
  for_each_save([&](const Words& save) {
    const Tree before = files();
    must(save);
    size_t largest = 0;
    for (const auto& [name, bytes] : files()) {
      if (!before.contains(name) || before.at(name) != bytes) largest = std::max(largest, bytes.size());
    }
    for (const size_t room : {size_t{400}, largest / 2, largest - 1}) {
      restore(before);
      const Ended ended = run(save, {.file_size = room});
      EXPECT_EQ(ended.status, 2) << room;
      EXPECT_THAT(ended.errors, testing::ContainsRegex(": cannot (write|be written)"));
      EXPECT_TRUE(files() == before) << room;
    }
  });
}

// Whenever the kill lands, one of the two must hold.
TEST_F(Safety, AKillLeavesTheOldDataOrTheNew) {
  for_each_save([&](const Words& save) {
    const Tree before = files();
    const auto start = std::chrono::steady_clock::now();
    must(save);
    const auto took = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    const Tree after = files();
    for (const int percent : {50, 75, 90}) {
      restore(before);
      run(save, {.killed_after_ms = took.count() * percent / 100});
      EXPECT_TRUE(files(false) == before || files(false) == after) << percent;
    }
  });
}

TEST_F(Safety, ANameInAMapDoesNotLeadOutOfItsFolder) {
  must({"generate", "0", "-o", "map/war3map.w3e"});
  write_file(work / "outside.blp", "This would give a warning if it were read.");
  write_file(work / "map/TerrainArt/Terrain.slk",
             wc3::stand_in::slk({"tileID dir file", "Lgrs .. outside", "Lgrd " + work.string() + " outside"}));
  const Ended drawn = run({"render", "map", "--size", "8x8", "-o", "a.png"});
  EXPECT_EQ(drawn.status, 0);
  EXPECT_THAT(drawn.errors, testing::Not(HasSubstr("outside")));
  write_file(work / "in/a.pk3", encode_zip(std::vector<NewMember>{{"a", {1}}}));
  for (const char* archive : {"in", "in/a.pk3"})
    EXPECT_EQ(run({"archive", "cat", archive, "../outside.blp"}).status, 2);
}

TEST_F(Safety, UsersTextStaysText) {
  const std::string name = "a\") \\ {\x1B[31m\nb";
  for (const char* extension : {".w3x", ".pk3"}) {
    must({"generate", "0", "-o", name + extension});
    for (const char* command : {"info", "check"}) {
      const Ended ended = run({command, name + extension});
      EXPECT_EQ(ended.status, 0) << ended.output;
      EXPECT_THAT(ended.output + ended.errors, testing::Not(HasSubstr("\x1B")));
    }
  }
  EXPECT_EQ(Value::from_json(run({"info", name + ".w3x", "--json"}).output, "info")["details"]["name"].text(), name);
  EXPECT_THAT(run({"archive", "cat", name + ".w3x", "war3map.j"}).output,
              HasSubstr(R"(SetMapName("a\") \\ { [31m b"))"));
  EXPECT_THAT(run({"info", name}).errors, testing::Not(HasSubstr("\x1B")));
  must({"convert", name + ".w3x", "-o", "line\nv 9 9 9.obj"});
  EXPECT_THAT(read_text_file(work / "line\nv 9 9 9.obj"), testing::Not(HasSubstr("\nv 9 9 9")));
}

TEST_F(Safety, AnyPathAndLocaleGiveTheSameFiles) {
  for (const char* map : {"Ïle 山.w3x", "World/Maps/Isle/Isle.wdt", "map.txt", "ISLE.pk3"}) {
    const std::string path = std::string("Mes cartes é/") + map;
    std::set<std::pair<Tree, std::string>> results;
    for (const char* locale : {"C", "C.UTF-8", "tr_TR.UTF-8"}) {
      const Strain strain{.locale = locale};
      EXPECT_EQ(run({"generate", "1.5 + xt", "--cells", "32", "-o", path}, strain).status, 0) << map;
      const Ended probed = run({"probe", path, "--at", "0.5,0.5", "--json"}, strain);
      EXPECT_EQ(probed.status, 0) << probed.errors;
      results.emplace(files(), probed.output);
    }
    EXPECT_EQ(results.size(), 1U) << map;
  }
}

}  // namespace
}  // namespace orogen::test
