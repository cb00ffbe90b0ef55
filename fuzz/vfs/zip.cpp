#include "vfs/zip.h"

#include "target.h"

namespace orogen::fuzz {
namespace {

void read_whole_zip(ByteView bytes) {
  const ArchiveRef zip = open_zip(Bytes(bytes.begin(), bytes.end()), "a.pk3");
  for (const ArchiveEntry& entry : zip->list({})) (void)zip->read(entry.name);
}

const Registration zip_target({"zip", read_whole_zip, [] {
                                 return std::vector<Bytes>{
                                     encode_zip(std::vector<NewMember>{{"maps/a.bsp", Bytes(300, 7)}, {"b", {1, 2}}})};
                               }});

}  // namespace
}  // namespace orogen::fuzz
