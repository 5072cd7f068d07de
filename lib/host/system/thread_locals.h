#pragma once

namespace __curun {
// Runs the destructors of the current thread's thread_local variables and keyed values.
void destroyThreadLocals();
} // namespace __curun
