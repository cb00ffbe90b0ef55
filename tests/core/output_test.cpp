// Saving a folder on file systems that are less obliging than the usual one.
#include "core/output.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "core/scratch_file.h"
#include "platform/files.h"
#include "support/support.h"

namespace orogen {
namespace {

// From now on the kernel answers this process as NFS does: it knows no flags to renameat2.
bool forbid_exchange() {
  std::array<sock_filter, 6> program{{
      {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
      {BPF_JMP | BPF_JEQ | BPF_K, 0, 3, SYS_renameat2},
      {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args) + 4 * sizeof(uint64_t)},
      {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, 0},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EINVAL},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
  }};
  const sock_fprog filter{program.size(), program.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

// In a namespace of this process's own, so that no one else sees it.
bool mount_memory_at(const Path& folder) {
  const std::string user = fmt::format("0 {} 1", getuid());
  const std::string group = fmt::format("0 {} 1", getgid());
  if (unshare(CLONE_NEWNS) != 0) {
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user;
    std::ofstream("/proc/self/gid_map") << group;
  }
  fs::create_directories(folder);
  return mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0 &&
         mount("tmpfs", folder.c_str(), "tmpfs", 0, nullptr) == 0;
}

class SavedFolder : public testing::Test {
 protected:
  // Runs the checks in a child process, since what `prepare` does cannot be undone.
  static void in_child(const std::function<bool()>& prepare, const std::function<void()>& checks) {
    constexpr int not_allowed = 77;
    const pid_t child = fork();
    if (child == 0) {
      if (!prepare()) _exit(not_allowed);
      EXPECT_EQ(test::error_of(checks), "(no error)");
      std::ignore = std::fflush(stdout);
      _exit(HasFailure() ? 1 : 0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) == not_allowed) GTEST_SKIP() << "this system does not allow it";
    EXPECT_EQ(status, 0);
  }

  void save_new_tile() const {
    OutputFolder folder(map, OutputFolder::Use::own);
    folder.write("tile", as_bytes("new"));
    folder.remove("dropped");
    folder.commit();
  }

  static std::set<std::string> names_in(const Path& folder) {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename().string());
    return names;
  }

  void expect_links_are_kept() const {
    write_file(scratch / "elsewhere/notes", "precious");
    write_file(map / "tile", "old");
    write_file(map / "dropped", "old");
    fs::create_symlink(scratch / "elsewhere/notes", map / "notes");
    fs::create_directory_symlink("../elsewhere", map / "shared");
    save_new_tile();
    EXPECT_EQ(read_text_file(map / "tile"), "new");
    EXPECT_FALSE(fs::is_symlink(scratch / "elsewhere/notes"));
    EXPECT_EQ(read_text_file(scratch / "elsewhere/notes"), "precious");
    EXPECT_EQ(fs::read_symlink(map / "notes"), scratch / "elsewhere/notes");
    EXPECT_THAT(names_in(map), testing::ElementsAre("notes", "shared", "tile"));
    EXPECT_THAT(names_in(scratch.path()), testing::ElementsAre("elsewhere", "map"));
  }

  test::ScratchFolder scratch;
  Path map = scratch / "map";
};

TEST_F(SavedFolder, KeepsItsLinksAndDropsWhatWasRemoved) { expect_links_are_kept(); }

TEST_F(SavedFolder, KeepsALinksTargetWhereFoldersCannotBeExchanged) {
  in_child(forbid_exchange, [&] {
    expect_links_are_kept();
    EXPECT_FALSE(platform::exchange(map, scratch / "elsewhere"));
  });
}

TEST_F(SavedFolder, MayBeAMountPoint) {
  in_child([&] { return mount_memory_at(map); }, [&] { expect_links_are_kept(); });
}

TEST_F(SavedFolder, LeavesWhatIsMountedInsideIt) {
  in_child([&] { return mount_memory_at(map / "art"); },
           [&] {
             write_file(map / "art/grass", "green");
             save_new_tile();
             EXPECT_TRUE(platform::is_mount_point(map / "art"));
             EXPECT_EQ(read_text_file(map / "art/grass"), "green");
           });
}

TEST_F(SavedFolder, ChangesALinkedFileOnAnotherFileSystem) {
  if (!fs::is_directory("/dev/shm")) GTEST_SKIP() << "there is no second file system";
  const Path far = "/dev/shm" / scratch.path().filename();
  write_file(far, "old");
  fs::create_directory(map);
  fs::create_symlink(far, map / "tile");
  EXPECT_EQ(test::error_of([&] { save_new_tile(); }), "(no error)");
  EXPECT_EQ(read_text_file(far), "new");
  EXPECT_TRUE(fs::is_symlink(map / "tile"));
  fs::remove(far);
}

TEST_F(SavedFolder, IsUntouchedWithoutACommit) {
  write_file(map / "dropped", "old");
  {
    const OutputFolder folder(map, OutputFolder::Use::own);
    folder.write("tile", as_bytes("new"));
    folder.remove("dropped");
  }
  EXPECT_THAT(names_in(map), testing::ElementsAre("dropped"));
  EXPECT_THAT(names_in(scratch.path()), testing::ElementsAre("map"));
}

TEST(ScratchFile, GivesBackEachPiece) {
  ScratchFile file;
  const ScratchFile::Piece first = file.append(as_bytes("first"));
  const ScratchFile::Piece empty = file.append({});
  const ScratchFile::Piece second = file.append(as_bytes("second"));
  EXPECT_EQ(as_text(file.read(second)), "second");
  EXPECT_EQ(as_text(file.read(first)), "first");
  EXPECT_TRUE(file.read(empty).empty());
}

}  // namespace
}  // namespace orogen
