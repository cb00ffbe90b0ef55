#include "vfs/mpq.h"

#include "scratch_file.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

void read_whole_mpq(ByteView bytes) {
  const ArchiveRef mpq = open_mpq(Bytes(bytes.begin(), bytes.end()), "a.w3x");
  (void)mpq->read("war3map.w3e");
  for (const ArchiveEntry& entry : mpq->list({})) (void)mpq->read(entry.name);
}

std::vector<Bytes> mpq_seeds() {
  const std::vector<NewMember> members{{"war3map.w3e", Bytes(5000, 7)}, {"a/b", {1, 2}}, {"empty", {}}};
  const ScratchFile file;
  std::vector<Bytes> seeds;
  for (const size_t prefix : {0, 512}) {
    write_mpq(file.path, std::nullopt, members, Bytes(prefix, 0));
    seeds.push_back(read_file(file.path));
  }
  return seeds;
}

const Registration mpq_target({"mpq", read_whole_mpq, mpq_seeds});

}  // namespace
}  // namespace orogen::fuzz
