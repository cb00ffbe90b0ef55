"""The GIL, Ctrl-C, progress, callbacks and the end of the process."""
import _thread
import os
import signal
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import orogen
from support import Case, map_path, run_python, world_of

ENDLESS = ['raise "0.001*fbm(xt, yt, 8)"'] * 90_000  # Minutes, were it not stopped.


class Threads(Case):
    def test_another_thread_runs_during_work_and_cancels_it(self):
        """With no callback, only a released GIL lets the timer run."""
        with orogen.Report() as report:
            threading.Timer(0.2, report.cancel).start()
            self.assertRaises(orogen.CancelledError, world_of("wow").do, ENDLESS)
            self.assertRaises(orogen.CancelledError, world_of("wow").heights)
            report.clear()
            world_of("wow").heights()

    def test_ctrl_c(self):
        """A notebook on Windows interrupts in the first way, and a terminal in the second."""
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        for interrupt in [_thread.interrupt_main, lambda: signal.raise_signal(signal.SIGINT)]:
            threading.Timer(0.2, interrupt).start()
            self.assertRaises(KeyboardInterrupt, orogen.generate, "0", "a.w3x", cells=(256, 256), steps=ENDLESS)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_progress_and_warnings_come_on_the_callers_thread(self):
        heard = []
        with orogen.Report(lambda task, done: heard.append((threading.get_ident(), done)), heard.append) as report:
            world_of("wow").do(["erode 0.3", "raise 1 at=1e6,0 radius=1"])
        self.assertEqual([warning.code for warning in report.warnings], ["no_effect"])
        heard.remove(report.warnings[0])
        self.assertGreater(len(heard), 1)
        self.assertTrue(all(thread == threading.get_ident() and 0 <= done <= 1 for thread, done in heard))

    def test_a_callbacks_exception_comes_out(self):
        def fail(*arguments):
            raise ZeroDivisionError

        for game in ["wc3", "wow", "mb"]:
            self.assertRaises(ZeroDivisionError, world_of(game).with_layer, "height", fail)
        with orogen.Report(fail):
            self.assertRaises(ZeroDivisionError, world_of("wow").do, ENDLESS)

    def test_a_callback_may_call_back_but_not_for_ever(self):
        world = world_of("wc3")
        doubled = world.with_layer("height", lambda x, y: [world.probe(*at).height / 64 for at in zip(x, y)])
        np.testing.assert_allclose(doubled.heights(), 2 * world.heights(), atol=0.01)

        def again(x, y):
            return world.with_layer("height", again)

        self.assert_refused(orogen.LimitError, "deep", again, 0, 0)
        history = orogen.History(world)
        with orogen.Report(lambda task, done: history.undo()):
            self.assert_refused(ValueError, "at work", history.do, ENDLESS)

    def test_threads_take_turns_at_a_history(self):
        history = orogen.History(world_of("wc3"))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(history.do, ["raise 0.03125"] * 64))
        np.testing.assert_allclose(history.world.heights(), world_of("wc3").heights() + 2, atol=0.01)

    def test_a_renderer_outlives_its_thread(self):
        with ThreadPoolExecutor(1) as pool:
            renderer = pool.submit(orogen.Renderer).result()
            there = pool.submit(renderer.render, world_of("wc3"), size=(32, 32)).result()
        with renderer:
            np.testing.assert_array_equal(renderer.render(world_of("wc3"), size=(32, 32)).pixels, there.pixels)

    def test_the_process_ends_while_daemons_work(self):
        done = run_python("""
            import sys, threading, time, orogen
            world = orogen.open(sys.argv[1])
            def for_ever(work, *arguments):
                while True:
                    work(*arguments)
            for work in [(world.do, ["smooth"] * 90000), (world.with_layer, "height", lambda x, y: x),
                         (world.heights,)]:
                threading.Thread(target=for_ever, args=work, daemon=True).start()
            time.sleep(0.3)
            """, map_path("wow"))
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    @unittest.skipUnless(hasattr(os, "fork"), "needs fork")
    def test_the_child_of_a_fork_works(self):
        done = run_python("""
            import multiprocessing, sys, orogen
            world = orogen.open(sys.argv[1])
            def highest(rise):
                return round(world.do(f"raise {rise}").heights().max() - world.heights().max())
            highest(0)
            with multiprocessing.get_context("fork").Pool(2) as pool:
                print(pool.map(highest, [1, 2, 3]))
            """, map_path("wow"))
        self.assertEqual(done.stdout, "[1, 2, 3]\n", done.stderr)
