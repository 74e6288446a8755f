package com.codingame.game;

import com.codingame.gameengine.core.AbstractPlayer.TimeoutException;
import com.codingame.gameengine.core.AbstractReferee;
import com.codingame.gameengine.core.MultiplayerGameManager;
import com.codingame.gameengine.module.entities.GraphicEntityModule;
import com.codingame.gameengine.module.entities.Sprite;
import com.google.inject.Inject;
import java.util.Scanner;

/** Each side pulls for some turns, and the greater sum wins. */
public class Referee extends AbstractReferee {
    // As in many real games, a second match with the same classes would begin where the first one ended.
    private static int turnsPlayed;
    private static int strength;

    @Inject private MultiplayerGameManager<Player> manager;
    @Inject private GraphicEntityModule picture;
    private Sprite knot;

    @Override
    public void init() {
        strength += 3 * manager.getLeagueLevel();
        manager.setMaxTurns(new Scanner(ClassLoader.getSystemResourceAsStream("turns.txt")).nextInt());
        manager.setTurnMaxTime(200);
        manager.setFrameDuration(300);
        picture.createRectangle().setWidth(1920).setHeight(1080).setFillColor(0x00aa00);
        knot = picture.createSprite().setImage("knot.png").setBaseWidth(400).setBaseHeight(400).setAnchor(0.5).setX(960).setY(540);
    }

    @Override
    public void gameTurn(int turn) {
        turnsPlayed++;
        for (Player player : manager.getActivePlayers()) {
            player.sendInputLine(turnsPlayed + " " + strength);
            player.execute();
        }
        for (Player player : manager.getActivePlayers()) {
            try {
                play(player, player.getOutputs().get(0));
            } catch (TimeoutException silent) {
                putOut(player, player.getNicknameToken() + " timeout!");
            }
        }
        knot.setX(960 + 12 * (manager.getPlayer(1).getScore() - manager.getPlayer(0).getScore()));
    }

    private void play(Player player, String answer) {
        if (answer.equals("CUT")) {
            throw new IllegalStateException("the rope was cut");
        } else if (answer.equals("YIELD")) {
            putOut(player, player.getNicknameToken() + " lets go");
        } else if (answer.matches("PULL [0-" + strength + "]( .*)?")) {
            player.setScore(player.getScore() + answer.charAt(5) - '0');
            manager.addToGameSummary(player.getNicknameToken() + " says " + answer);
        } else {
            putOut(player, "Invalid input: expected PULL &lt;force&gt;");
        }
    }

    private void putOut(Player player, String reason) {
        player.deactivate(reason);
        player.setScore(-1);
        manager.endGame();
    }
}
