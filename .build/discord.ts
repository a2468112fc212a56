// What the bundle gets for `discord.js`: the parts that Banto uses, from the packages that discord.js re-exports them from.
// Its own entry is CommonJS, so it would load the Client and every builder too. A name that is not here fails the build.
export { escapeMarkdown } from '@discordjs/formatters';
export { DiscordAPIError, RateLimitError, REST } from '@discordjs/rest';
export { DiscordSnowflake as SnowflakeUtil } from '@sapphire/snowflake';
export * from 'discord-api-types/v10';
