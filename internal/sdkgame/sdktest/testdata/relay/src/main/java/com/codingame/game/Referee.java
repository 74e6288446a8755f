package com.codingame.game;

import com.codingame.gameengine.core.AbstractPlayer.TimeoutException;
import com.codingame.gameengine.core.AbstractReferee;
import com.codingame.gameengine.core.GameManager;
import com.codingame.gameengine.core.MultiplayerGameManager;
import com.google.inject.Inject;

/** Three teams run three legs, with one more runner in each. A team that is out leaves the others running. */
public class Referee extends AbstractReferee {
    private static int legsRun;

    @Inject private MultiplayerGameManager<Player> manager;

    @Override
    public void init() {
        manager.setMaxTurns(7);
        manager.setFirstTurnMaxTime(2000);
        manager.setViewData("track", new int[3]);
    }

    @Override
    public void gameTurn(int turn) {
        if (turn == 1) {
            greet();
        } else if (turn % 2 == 0) { // The turns between the legs ask nobody.
            runLeg();
        }
        manager.setViewData("track", manager.getPlayers().stream().mapToInt(Player::getScore).toArray());
    }

    /** Sends input and wants no line. */
    private void greet() {
        for (var player : manager.getPlayers()) {
            player.sendInputLine(String.valueOf(player.getIndex()));
            player.execute();
        }
    }

    private void runLeg() {
        legsRun++;
        manager.setTurnMaxTime(100 * legsRun);
        for (var player : manager.getActivePlayers()) {
            player.runners = legsRun;
            player.sendInputLine(String.valueOf(legsRun));
            player.execute();
        }
        for (var player : manager.getActivePlayers()) {
            try {
                for (String pace : player.getOutputs()) {
                    player.setScore(player.getScore() + Integer.parseUnsignedInt(pace.split(" ")[0]) % 10);
                }
                manager.addToGameSummary(player.getNicknameToken() + " is at " + player.getScore());
            } catch (TimeoutException | NumberFormatException failure) {
                manager.addToGameSummary(GameManager.formatErrorMessage(player.getNicknameToken() + " gave a bad pace"));
                player.deactivate();
                player.setScore(-1);
            }
        }
    }
}
