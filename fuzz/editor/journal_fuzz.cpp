#include "core/text.h"
#include "editor/journal.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

void read_journal(ByteView bytes) { (void)editor::parse_journal(decode_text(bytes), "a.journal"); }

std::vector<Bytes> sample_journals() {
  return {to_bytes(R"({"journal": 1, "process": 7, "map": "a.w3x", "data": ["war3.mpq"], "seed": 3}
{"keep": 0, "add": ["raise 1", "raise 2"]}
{"keep": 1, "add": []}
)")};
}

const Registration journal_target({"journal", read_journal, sample_journals});

}  // namespace
}  // namespace orogen::fuzz
