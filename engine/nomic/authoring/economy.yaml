# <blank> stands for an answer, and <blank:unit> for that many of the unit. `with` splices an option's keys in.

- name: target
  group: Points and prizes
  title: Change the target score
  blanks:
    points: {ask: Points needed to win, default: 150}
    how:
      ask: A player wins with
      kind: choice
      default: at_least
      options: {at_least: {words: at least}, exact: {words: exactly}}
  prose: A player who reaches <how> <points> (positive) points wins.
  mechanics:
    settings: {win_points: <points>, win_when: <how>}

- name: pay
  group: Points and prizes
  title: Pay players when…
  blanks:
    when:
      ask: Who, and when
      kind: choice
      default: adopted
      options: &moments
        adopted:
          words: A player whose proposal is adopted
          value: {when: proposal_resolved, if: proposal.adopted}
        rejected:
          words: A player whose proposal is rejected
          value: {when: proposal_resolved, if: "!proposal.adopted"}
        unanimous:
          words: A player whose proposal is adopted with nobody against
          value: {when: proposal_resolved, if: proposal.adopted && proposal.no_heads == 0}
        opposed:
          words: A player who votes against an adopted proposal
          value: {when: proposal_resolved, if: proposal.adopted, for: player.ballot == 'no'}
        voted:
          words: A player who votes or abstains on a proposal
          value: {when: proposal_resolved, for: player.ballot != ''}
        first:
          words: The first player to cast a ballot in a vote
          value: {when: proposal_resolved, for: player.ballot_order == 1}
        abstained:
          words: A player who abstains
          value: {when: proposal_resolved, for: player.ballot == 'abstain'}
        turn:
          words: A player whose turn starts
          value: {when: turn_started}
        highest:
          words: A player who makes the highest possible points roll
          value: {when: points_rolled, if: roll.total == roll.most}
        lowest:
          words: A player who makes the lowest possible points roll
          value: {when: points_rolled, if: roll.total == roll.least}
        leading:
          words: At the end of a round, each active player with the most points
          value: {when: round_ended, for: "player.points == most(players.map(p, p.points))"}
        trailing:
          words: At the end of a round, each active player with the fewest points
          value: {when: round_ended, for: "player.points == least(players.map(p, p.points))"}
        joined:
          words: A player who joins the game
          value: {when: player_joined}
        late:
          words: A player who keeps the game waiting for a day
          value: {when: player_late, time: 1 day}
    amount: {ask: How much, default: 10}
    currency: &currency {ask: Of what, kind: counter, default: points}
  prose: <when> gains <amount:currency>.
  mechanics:
    triggers:
      - with: <when>
        add: {<currency>: <amount>}

- name: fine
  group: Points and prizes
  title: Fine players when…
  blanks:
    when: {ask: "Who, and when", kind: choice, default: rejected, options: *moments}
    amount: {ask: How much, default: 5}
    currency: *currency
  prose: <when> loses <amount:currency>.
  mechanics:
    triggers:
      - with: <when>
        add: {<currency>: -<amount>}

- name: gamble
  group: Points and prizes
  title: Add a gamble
  blanks:
    button: {ask: What the button says, kind: text, default: Take a chance}
    dice: {ask: "The dice, like 1d6 or 2d10", kind: dice, default: 1d6}
    needs: {ask: The lowest total that wins, default: 5, total_of: dice}
    prize: {ask: A win gains, default: 12}
    loss: {ask: Any other roll loses, default: 4, least: 0}
    currency: {ask: Played for, kind: counter, default: points}
    when:
      ask: When it can be played
      kind: choice
      default: turn
      options:
        turn: {words: Once on their own turn, value: {who: current, limit: 1 per turn}}
        instead: {words: In place of their points roll, value: {instead_of: points_roll}}
        daily: {words: Once a day, value: {limit: 1 per day}}
  prose: >-
    <when>, a player may choose “<button>” and roll <dice>. A total of <needs> or more wins <prize:currency>, and
    anything less loses <loss:currency>.
  mechanics:
    actions:
      <command>:
        with: <when>
        label: <button>
        roll: <dice>
        do:
          - if: roll.total >= <needs>
            add: {<currency>: <prize>}
            else:
              - add: {<currency>: -<loss>}

- name: lottery
  group: Points and prizes
  title: Hold a lottery
  blanks:
    when:
      ask: When it is drawn
      kind: choice
      default: round
      options:
        round: {words: At the end of each round, value: {when: round_ended}}
        daily: {words: Every day at noon, value: {when: daily, at: "12:00"}}
        weekly: {words: Every Friday at noon, value: {when: weekly, on: friday, at: "12:00"}}
    prize: {ask: The prize, default: 10}
    currency: *currency
  prose: <when>, one active player, picked at random, wins <prize:currency>.
  mechanics:
    triggers:
      - with: <when>
        random: true
        add: {<currency>: <prize>}
        announce: "{player.name} wins the lottery!"

- name: claim
  group: Points and prizes
  title: Reward what a person must judge
  blanks:
    deed: {ask: A player who…, kind: text, longest: 300, default: writes their proposal in verse}
    button: {ask: What the button says, kind: text, default: Claim the bonus}
    amount: {ask: How much, default: 5}
    currency: *currency
    officer:
      ask: Who decides
      kind: choice
      default: judge
      options: {judge: {words: the Judge}, scribe: {words: the Scribe}, admin: {words: the Admin}}
    when:
      ask: When it can be claimed
      kind: choice
      default: any
      formerly: own
      options:
        any: {words: once in anyone's turn, value: anyone}
        own: {words: once on their own turn, value: current}
  prose: A player who <deed> may claim <amount:currency>, <when>, and gets it if <officer> agrees.
  mechanics:
    actions:
      <command>:
        label: <button>
        who: <when>
        limit: 1 per turn
        approval: <officer>
        do:
          - add: {<currency>: <amount>}

- name: floor
  group: Points and prizes
  title: Put a floor under scores
  blanks:
    lowest: {ask: The lowest possible score, default: 0, least: -1000000, most: 0}
  prose: No score can go below <lowest>, and any that is lower now is raised to that.
  mechanics:
    settings: {score_floor: <lowest>}

- name: currency
  group: Money and things
  title: Add a currency
  blanks:
    name: {ask: Its name, kind: name, default: gold}
    start: {ask: Everyone starts with, default: 10, least: 0}
    income: {ask: Income at the start of your own turn, default: 3, least: 0}
  prose: >-
    There is a currency called <name>. Every player starts with <start:name>, and gains <income:name> at the start
    of their turn.
  mechanics:
    counters: {<name>: <start>}
    triggers:
      - when: turn_started
        add: {<name>: <income>}

- name: gifts
  group: Money and things
  title: Let players give things away
  blanks:
    currency: {ask: What can be given, kind: counter, default: points}
    button: {ask: What the button says, kind: text, default: Give}
  prose: A player may give any of their <currency> to another player who accepts the gift.
  mechanics:
    actions:
      <command>:
        label: <button>
        target: true
        amount: {max: player.<currency>}
        approval: target
        do:
          - {transfer: {<currency>: amount}, to: target}

- name: property
  group: Money and things
  title: Add property that earns
  blanks:
    name: {ask: "What it is, in the plural", kind: name, default: mines}
    button: {ask: What the button says, kind: text, default: Dig a mine}
    price: {ask: The price of one, default: 8}
    currency: {ask: Paid in, kind: counter, default: points}
    earns: {ask: Points that each earns on your turn, default: 2}
  prose: >-
    A player may buy <name> at <price:currency> each, one in anyone's turn. Each earns its owner <earns:points> at
    the start of the owner's turn.
  mechanics:
    counters: {<name>: 0}
    actions:
      <command>:
        label: <button>
        cost: {<currency>: <price>}
        limit: 1 per turn
        do:
          - add: {<name>: 1}
    triggers:
      - when: turn_started
        add: {points: <earns> * player.<name>}

- name: shop
  group: Money and things
  title: Sell points or votes
  blanks:
    button: {ask: What the button says, kind: text, default: Go shopping}
    amount: {ask: A player gets, default: 2}
    goods:
      ask: Of what
      kind: choice
      default: votes
      options: {votes: {words: votes}, points: {words: points}}
    price: {ask: For the price of, default: 1}
    currency: {ask: Paid in, kind: counter, default: points}
  prose: Once in anyone's turn, a player may pay <price:currency> for <amount:goods>.
  mechanics:
    actions:
      <command>:
        label: <button>
        cost: {<currency>: <price>}
        limit: 1 per turn
        do:
          - add: {<goods>: <amount>}

- name: tax
  group: Money and things
  title: Levy a weekly tax
  blanks:
    percent: {ask: "The rate, in percent", default: 10, most: 100}
    currency: *currency
    day:
      ask: Collected every
      kind: choice
      default: friday
      options:
        monday: {words: Monday}
        tuesday: {words: Tuesday}
        wednesday: {words: Wednesday}
        thursday: {words: Thursday}
        friday: {words: Friday}
  prose: Every <day> at noon, each active player who has any <currency> loses <percent>% of that, rounded down.
  mechanics:
    triggers:
      - when: weekly
        on: <day>
        at: "12:00"
        for: player.<currency> > 0
        add: {<currency>: "-(player.<currency> * <percent> / 100)"}

- name: places
  group: Money and things
  title: Add places, teams or classes
  blanks:
    name: {ask: What each player has, kind: name, default: place}
    choices: {ask: "The choices, with commas. Everyone starts on the first", kind: list, default: "Town, Forest, Mine"}
    button: {ask: What the button says, kind: text, default: Move}
  prose: >-
    Each player's <name> is <choices>, and starts as the first of these. A player may change theirs once on their
    own turn.
  mechanics:
    labels: {<name>: <choices>}
    actions:
      <command>:
        label: <button>
        who: current
        limit: 1 per turn
        choice: <choices>
        do:
          - set: {<name>: choice}
