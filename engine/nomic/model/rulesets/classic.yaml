title: The classic rules
about: Take turns to change the rules, vote, and roll for points. The bot plays by what you adopt.
also_called: [default, today, "today's", usual]

# Oldest first (112).
rules:
  - number: 100
    mutable: false
    text: This game is called "The Official Microsoft Teams™ Nomic feat. Yavapai College".
  - number: 101
    mutable: false
    text: The rules bind every player.
  - number: 102
    mutable: false
    text: >-
      To change the rules is to enact, reinstate, repeal or amend a mutable rule, or to turn a mutable rule
      immutable or an immutable rule mutable.
  - number: 103
    mutable: false
    text: Everyone votes on every proposed rule change.
  - number: 104
    mutable: false
    text: A rule change that gets the votes it needs is adopted. No other is.
  - number: 105
    mutable: false
    text: |-
      A rule change takes three steps.
      1) The player who has the turn formally proposes it, and says whether a new rule is to be mutable or immutable.
      2) The others answer with their final votes.
      3) When the last vote is in, the vote is resolved and the Scribe records the proposal.
  - number: 106
    mutable: false
    text: >-
      The Scribe numbers rules and changes in order: immutable rules in the 100s, mutable rules in the 200s. A
      number that an earlier proposal had is never given out again, and a repealed rule's number is retired
      unless that rule is reinstated. Each amendment or reinstatement moves the rule on to the next letter, as
      from 223b to 223c.
  - number: 107
    mutable: false
    text: >-
      The Scribe keeps a change log of every enactment, repeal, reinstatement and amendment, and of every change
      in points, status and the like. The Player Roster shows the turn order and how each player stands.
  - number: 108
    mutable: false
    text: >-
      Before a vote there is a grace period, as long as the proposer chooses, in which players may debate the
      proposal and the proposer may edit it. Once every vote is cast, it cannot be edited.
  - number: 109
    mutable: false
    text: >-
      The game is always won by reaching some number of points. Mutable rules may change that number and the
      ways of earning points, but not the kind of goal.
    mechanics: "protects: winning_by_points"
  - number: 110
    mutable: false
    text: A player may forfeit at any time, with no penalty. To come back, they need a rule that lets them.
  - number: 111
    mutable: false
    text: No rule may prevent new rules from being adopted.
    mechanics: "protects: adoption"
  - number: 112
    mutable: false
    text: >-
      Where two rules conflict, an immutable rule prevails over a mutable one, and of two mutable rules the one
      modified last prevails. A rule that conflicts with itself may be held to have no effect.
  - number: 113
    mutable: false
    text: >-
      Nobody should edit an old message to change what a rule says. The Scribe's record is the rules, and the
      Scribe is trusted to record what was voted on.

  - number: 200
    mutable: true
    text: The Scribe is Jacob, or whoever was named in Jacob's place when the game was set up.
    mechanics: "appoints: scribe"
  - number: 201
    mutable: true
    text: >-
      Players take one whole turn each, in alphabetical order. Nobody may skip or pass a turn, or leave out part
      of one. Everyone starts on zero points.
    mechanics: "settings: {turn_order: alphabetical}"
  - number: 202
    mutable: true
    text: |-
      A turn has two parts, in this order.
      1) The player proposes one rule change, and it is voted on.
      2) The player rolls a d6 and scores that many points.
    mechanics: "settings: {points_dice: 1d6}"
  - number: 203
    mutable: true
    text: >-
      Dice are rolled on an online service where the rolls can be verified, at present the group's room on
      rolz.org. Set your name with /nick yourName, and roll with #xdy #comment.
  - number: 204
    mutable: true
    text: A rule change needs a majority of the vote, which is more than 50%.
    mechanics: "settings: {threshold: majority, count_by: weight}"
  - number: 205
    mutable: true
    text: An adopted change takes effect when the Admin declares that it does.
    mechanics: "settings: {declaration: admin}"
  - number: 206
    mutable: true
    text: Every player has one vote and no more.
    mechanics: "settings: {vote_pool: 1}"
  - number: 207
    mutable: true
    text: A player who reaches 100 (positive) points wins.
    mechanics: "settings: {win_points: 100}"
  - number: 208
    mutable: true
    text: There may never be more than 20 mutable rules.
    mechanics: "settings: {rule_cap: 20}"
  - number: 209
    mutable: true
    text: >-
      When players disagree on whether a move is legal or on what a rule means, the player whose turn came
      before the current one is the Judge, and has the last word.
    mechanics: "settings: {judge: previous_player}"
  - number: 210
    mutable: true
    text: >-
      If rule changes make further play impossible, or a move's legality cannot be finally settled, or the Judge
      finds a move exactly as legal as it is illegal, the first player who cannot complete a turn wins. This
      prevails over every other rule about who wins.
    mechanics: "settings: {impossible_play_wins: true}"
  - number: 211
    mutable: true
    text: >-
      Each turn, every player rolls for the number of votes they have, using the game's dice system, which is
      1d6 unless a rule sets another.
    mechanics: "settings: {vote_pool: 1d6}"
  - number: 212
    mutable: true
    letter: a
    text: |-
      On their own turn a player may call a vote on inviting someone into the Nomic, naming the person and giving a reason. They must make this known before they propose their rule change, or there is no invitation that turn. The votes for it come out of the pools of rule 211, and it must be unanimous.
      If it passes, its proposer does the inviting, and play goes on meanwhile. The newcomer joins the roster once they have accepted and are present in the game's channel.
    mechanics: "settings: {invitations: true}"
  - number: 213
    mutable: true
    text: >-
      During any vote, a player who is above zero may turn points into votes, one for one, up to 10 in all in a
      turn, over one vote or several. This may take them below zero, provided that they were above it when the
      vote began. Once declared on a vote, the amount cannot be changed.
    mechanics: "settings: {buy_votes: 10}"
  - number: 214
    mutable: true
    text: |-
      "First Bank of Dendy"
      Where it conflicts with rule 201 or 212, this rule prevails.
      Scott Dendy is on the roster, starting on zero points and marked Inactive. While he is inactive he takes no turns and his votes count for nothing.
      Whenever a points roll under rule 202 falls short of the most it could have been (now 6), the shortfall goes to Scott Dendy.
      Each time that takes him to 100 or more while he is inactive, the player who rolled is paid a dividend of 25 points, and his score returns to zero.
      Should Scott Dendy ever post anywhere in this Team, he becomes an ordinary player with the points he has then, and this rule repeals itself.
    mechanics: |-
      overrides: [201, 212]
      seats: {dendy: Scott Dendy}
      triggers:
        - when: points_rolled
          do:
            - to: seats.dendy
              add: {points: roll.most - roll.total}
            - if: seats.dendy.points >= 100 && seats.dendy.status == 'inactive'
              do:
                - announce: The First Bank of Dendy pays {player.name} a dividend!
                - add: {points: 25}
                - to: seats.dendy
                  set: {points: 0}
        - when: player_posted
          if: player.id == seats.dendy.id
          do:
            - announce: "{player.name} has posted! The bank is closed, and he is playing."
            - status: active
            - repeal: this
  - number: 215
    mutable: true
    text: >-
      A player may build a farm for 5 votes, at most once a turn and with no limit in all. Each farm yields 1
      point a turn, for good.
    mechanics: |-
      counters: {farms: 0}
      actions:
        farm:
          label: Build a farm
          cost: {votes: 5}
          limit: 1 per turn
          do:
            - add: {farms: 1}
      triggers:
        - when: turn_started
          do:
            - add: {points: player.farms}
  - number: 216
    mutable: true
    text: |-
      "Dunk the Runk"
      In place of their points roll, a player may try to Dunk the Runk with 2d6. The first die is a Dunk on 1-4 and a Runk on 5 or 6. The second is a Runk on 1-4 and a Dunk on 5 or 6.
      Dunk then Runk is Dunking the Runk, and scores 20 points.
      Two Runks (a Runky Runk) or two Dunks (a Redundunk) score nothing.
      Runk then Dunk is Runking the Dunk, which is a disgrace: the player loses 30 points, and may never try again in this game.
    mechanics: |-
      counters: {shamed: 0}
      actions:
        dunk:
          label: Dunk the Runk
          instead_of: points_roll
          if: player.shamed == 0
          roll: 2d6
          do:
            - if: dice[0] <= 4 && dice[1] <= 4
              add: {points: 20}
              announce: Dunk, Runk! {player.name} Dunks the Runk.
            - if: dice[0] <= 4 && dice[1] >= 5
              announce: Dunk, Dunk. A Redundunk scores nothing.
            - if: dice[0] >= 5 && dice[1] <= 4
              announce: Runk, Runk. A Runky Runk scores nothing.
            - if: dice[0] >= 5 && dice[1] >= 5
              add: {points: -30}
              set: {shamed: 1}
              announce: Runk, Dunk. {player.name} has Runked the Dunk, and may never try again.

# Points that the texts leave open. The first option is how the rules above are written; another rewrites
# part of that rule's mechanics.
readings:
  count:
    question: What is a majority of?
    options:
      weight: {meaning: "Votes: a bigger pool counts for more", phrases: {204: "count_by: weight"}}
      heads: {meaning: "Heads: every voter counts as one", phrases: {204: "count_by: heads"}}
  farms:
    question: When does a farm pay?
    options:
      own: {meaning: "On its owner's turn", phrases: {215: "when: turn_started\n    do:"}}
      every:
        meaning: On every turn, which about halves a game
        phrases: {215: "when: turn_started\n    for: true\n    do:"}
