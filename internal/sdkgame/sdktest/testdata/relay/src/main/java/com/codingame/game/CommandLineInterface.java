package com.codingame.game;

import com.codingame.gameengine.runner.MultiplayerGameRunner;

/** Forks add such a class, for a runner that they have changed too, so it does not compile. */
public class CommandLineInterface {
    public static void main(String[] args) {
        new MultiplayerGameRunner().runWithoutAViewer(args);
    }
}
