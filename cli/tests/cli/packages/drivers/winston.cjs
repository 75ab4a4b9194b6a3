// A logger on streams.
const { createLogger, format, transports } = require('winston');
const logger = createLogger({ format: format.combine(format.splat(), format.json()), transports: [new transports.Console()] });
logger.info('hello %s', 'world');
logger.child({ request: 7 }).warn('slow');
logger.debug('hidden');
logger.on('finish', () => console.log('finished')).end();
console.log('end of script');
