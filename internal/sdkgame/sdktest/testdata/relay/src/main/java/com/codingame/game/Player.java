package com.codingame.game;

import com.codingame.gameengine.core.AbstractMultiplayerPlayer;

public class Player extends AbstractMultiplayerPlayer {
    int runners;

    @Override
    public int getExpectedOutputLines() {
        return runners;
    }
}
