#include "cli/command.h"

int main(int count, char** words) { return orogen::cli::run_program({words + 1, words + count}); }
